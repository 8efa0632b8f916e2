/* Writing a file without risk to the one that it replaces. It needs nothing else of the examples, so that the
 * benchmarks can compile it too. Each function returns NULL, or the cause of its failure. */
#ifndef COMMON_OUTPUT_FILE_H
#define COMMON_OUTPUT_FILE_H

#include <stddef.h>

typedef struct output_kind {
    const char *refusal;       /* The cause to give for a file of another kind. */
    const char *signatures[4]; /* The ways in which a file of this kind starts, then NULL. */
} output_kind;

/* Fails if `path` holds a file that is neither empty nor of this kind, or if it plainly cannot be written.
 * Call it before long work. */
const char *output_check(const char *path, const output_kind *kind);

/* Checks, writes a temporary file beside the target and renames it, so a failure leaves the old file whole. A
 * symbolic link is followed. A pipe or a device is written directly. */
const char *output_save(const char *path, const output_kind *kind, const void *bytes, size_t size);

#endif
