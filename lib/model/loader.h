/* One load in progress: its limits, its memory, its warnings and its failure.
 *
 * The first failure sticks, and from then on nothing more is allocated. All memory is freed when the load
 * ends, so a reader that fails has only to return. */
#ifndef VRC_MODEL_LOADER_H
#define VRC_MODEL_LOADER_H

#include "core/compiler.h"
#include "model/model_internal.h"

/* A line of a text file or a byte of a binary one. */
typedef uint64_t file_place;
enum { NOWHERE = 0 };

typedef struct loader {
    vrc_load_desc desc; /* With the defaults filled in. */
    vrc_allocator allocator;
    vrc_status status;
    vrc_error *error;
    bool counts_lines; /* What a file_place is. */
    vrc_model *model;
    store scratch;
    size_t bytes_held;
    char *spare; /* The rest of the block from which the model's small things are cut. */
    size_t spare_size;
} loader;

/* A list in scratch memory. Start with {0}. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Makes room for `extra` more items, and is false when the load has failed. */
#define list_reserve(l, list, extra)                                                                         \
    ((list).items =                                                                                          \
         vrc_loader_grow((l), (list).items, (list).count, &(list).capacity, (extra), sizeof *(list).items),  \
     loader_ok(l) && (list).items)

/* Gives a list `size` items of no particular value, and is false when the load has failed. */
#define list_reset(l, list, size)                                                                            \
    ((list).count = 0, list_reserve(l, list, size) && ((list).count = (size), true))

/* Appends the last argument, and is false when the load has failed. */
#define list_add(l, list, ...)                                                                               \
    (((list).count < (list).capacity || list_reserve(l, list, 1)) &&                                         \
     ((list).items[(list).count] = __VA_ARGS__, (list).count++, true))

/* Gives a list's items to the model, and returns where they now are, or NULL. Reset the list before it is
 * used again. */
#define list_keep(l, list)                                                                                   \
    vrc_loader_keep_items((l), (list).items, (list).count * sizeof *(list).items, &(list).capacity)

/* Whether or not this succeeds, vrc_loader_end must follow. `out` is only checked and cleared. */
bool vrc_loader_begin(loader *l, const vrc_load_desc *desc, vrc_model **out, vrc_error *error);

/* Hands the model over, or frees it. `path` is for the error's message, and may be NULL. */
vrc_status vrc_loader_end(loader *l, const char *path, vrc_model **out);

static inline bool loader_ok(const loader *l) { return l->status == VRC_OK; }

static inline bool loader_keeps_coordinates(const loader *l)
{
    return l->desc.flags & VRC_LOAD_KEEP_COORDINATES;
}

void vrc_loader_stop(loader *l, vrc_status status, file_place place, const char *format, ...)
    VRC_PRINTF(4, 5);

/* vrc_loader_stop as an expression that is false. */
#define loader_fail(...) (vrc_loader_stop(__VA_ARGS__), false)

void vrc_loader_warn(loader *l, file_place place, const char *format, ...) VRC_PRINTF(3, 4);

/* Memory until the load ends; NULL when the load has failed. */
void *vrc_loader_borrow(loader *l, uint64_t count, size_t item_size);

/* Memory for as long as the model lasts; NULL when the load has failed. */
void *vrc_loader_keep(loader *l, uint64_t count, size_t item_size);

/* A string for the model; empty when the load has failed. */
const char *vrc_loader_keep_text(loader *l, const char *text, size_t length);

/* The work of list_reserve and list_keep. A capacity of zero means that the list owns no memory. */
void *vrc_loader_grow(loader *l, void *items, size_t count, size_t *capacity, uint64_t extra,
                      size_t item_size);
void *vrc_loader_keep_items(loader *l, void *items, size_t size, size_t *capacity);

#endif
