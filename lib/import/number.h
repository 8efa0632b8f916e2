/* Numbers that need the precision of a double. */
#ifndef VRC_IMPORT_NUMBER_H
#define VRC_IMPORT_NUMBER_H

/* Reads a number of up to 40 digits after any spaces, in any locale. Its point may be a comma. Returns where
 * it stops, or NULL if there is none. The text ends in a NUL. */
const char *vrc_read_double(const char *text, double *out);

#endif
