/* Reading structs that start with struct_size, from callers built against any version of the header. */
#ifndef VRC_CORE_DESC_H
#define VRC_CORE_DESC_H

#include <vrcollide/core.h>

/* Copies the caller's struct to `out`, which has the current version's size. Members that an older caller
 * lacks become zero. NULL gives all zeros. A newer caller's extra members must be zero, because this version
 * cannot honour them. `name` is the struct's name, for the message. */
vrc_status vrc_read_desc(const void *user, void *out, size_t out_size, const char *name, vrc_error *error);

#endif
