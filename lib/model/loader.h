/* The state of one load: limits, memory, warnings and error.
 *
 * Only the first error is recorded, and every allocation after it fails. vrc_loader_end frees all memory, so
 * a reader that fails needs no cleanup. */
#ifndef VRC_MODEL_LOADER_H
#define VRC_MODEL_LOADER_H

#include "core/compiler.h"
#include "model/model_internal.h"

/* A line of a text file or a byte of a binary one. */
typedef uint64_t file_location;
enum { NO_LOCATION = 0 };

typedef struct loader {
    vrc_load_desc desc; /* With the defaults filled in. */
    vrc_allocator allocator;
    vrc_status status;
    vrc_error *error;
    bool counts_lines; /* Whether a file_location is a line or a byte offset. */
    vrc_model *model;
    arena scratch;
    size_t bytes_held;
    char *spare; /* The unused end of the block that small model allocations share. */
    size_t spare_size;
} loader;

/* A dynamic array in scratch memory. Initialise it with {0}. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Reserves `extra` more items. False when the load has failed. */
#define list_reserve(l, list, extra)                                                                         \
    ((list).items =                                                                                          \
         vrc_loader_grow((l), (list).items, (list).count, &(list).capacity, (extra), sizeof *(list).items),  \
     loader_ok(l) && (list).items)

/* Resizes a list to `size` uninitialised items. False when the load has failed. */
#define list_reset(l, list, size)                                                                            \
    ((list).count = 0, list_reserve(l, list, size) && ((list).count = (size), true))

/* Appends the last argument, and is false when the load has failed. */
#define list_add(l, list, ...)                                                                               \
    (((list).count < (list).capacity || list_reserve(l, list, 1)) &&                                         \
     ((list).items[(list).count] = __VA_ARGS__, (list).count++, true))

/* Moves the items to the model's memory and returns them, or NULL. Reset the list before reusing it. */
#define list_to_model(l, list)                                                                               \
    vrc_loader_move_to_model((l), (list).items, (list).count * sizeof *(list).items, &(list).capacity)

/* Whether or not this succeeds, vrc_loader_end must follow. `out` is only checked and cleared. */
bool vrc_loader_begin(loader *l, const vrc_load_desc *desc, vrc_model **out, vrc_error *error);

/* Stores the model in `out`, or frees it on failure. `path` is for the error message, and may be NULL. */
vrc_status vrc_loader_end(loader *l, const char *path, vrc_model **out);

static inline bool loader_ok(const loader *l) { return l->status == VRC_OK; }

static inline bool loader_keeps_coordinates(const loader *l)
{
    return l->desc.flags & VRC_LOAD_KEEP_COORDINATES;
}

void vrc_loader_stop(loader *l, vrc_status status, file_location location, const char *format, ...)
    VRC_PRINTF(4, 5);

/* Like loader_ok, but first asks the caller whether to cancel. */
bool vrc_loader_may_continue(loader *l);

/* vrc_loader_stop as an expression that is false. */
#define loader_fail(...) (vrc_loader_stop(__VA_ARGS__), false)

void vrc_loader_warn(loader *l, file_location location, const char *format, ...) VRC_PRINTF(3, 4);

/* Allocates memory that is freed when the load ends. NULL when the load has failed. */
void *vrc_loader_alloc_scratch(loader *l, uint64_t count, size_t item_size);

/* Frees scratch memory before the load ends. Accepts NULL. */
void vrc_loader_free_scratch(loader *l, void *memory);

/* Allocates memory that is freed with the model. NULL when the load has failed. */
void *vrc_loader_alloc_model(loader *l, uint64_t count, size_t item_size);

/* Copies a string to the model's memory. Returns "" when the load has failed. */
const char *vrc_loader_copy_string(loader *l, const char *text, size_t length);

/* These implement list_reserve and list_to_model. A list with zero capacity owns no memory. */
void *vrc_loader_grow(loader *l, void *items, size_t count, size_t *capacity, uint64_t extra,
                      size_t item_size);
void *vrc_loader_move_to_model(loader *l, void *items, size_t size, size_t *capacity);

#endif
