/* Child processes, started with no shell. Any number of threads may run one each. */
#ifndef VRC_IMPORT_PROCESS_H
#define VRC_IMPORT_PROCESS_H

#include "model/loader.h"

#include <limits.h>

/* The system's handles of a child, and of our ends of its standard input and output. */
typedef struct child_process {
    intptr_t id, input, output;
} child_process;

typedef struct process_desc {
    const char *const *arguments; /* The program's absolute path comes first, and NULL last. */
    const char *folder;           /* The child's working folder. NULL for ours. */
    bool captures_errors;         /* Standard error joins standard output. Otherwise it is discarded. */
} process_desc;

#define PROCESS_UNKNOWN_EXIT INT_MIN /* The calling program collects or ignores its children itself. */
#define PROCESS_POLL_MILLISECONDS 50 /* How often a silent child's load checks for cancellation. */
#define PROCESS_NOT_LOADED 127       /* The dynamic linker did not find one of the child's libraries. */

/* The absolute path, in scratch memory, of a program in a folder of PATH; or NULL. */
const char *vrc_find_program(loader *l, const char *name);

/* Stops the loader on failure. Otherwise vrc_process_end must follow. */
bool vrc_process_start(loader *l, const process_desc *desc, child_process *child);

/* Returns how many bytes it read: fewer than `size` only when the child has closed its output, or the load
 * has stopped. */
size_t vrc_process_read(loader *l, const child_process *child, void *out, size_t size);

/* False if the child has ended. */
bool vrc_process_write(const child_process *child, const void *bytes, size_t size);

/* Waits for the child, after killing it if `kills` is set. Returns its exit code, the negated number of the
 * signal that ended it, or PROCESS_UNKNOWN_EXIT. */
int vrc_process_end(const child_process *child, bool kills);

#endif
