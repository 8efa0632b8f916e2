/* Keeps the first k results of a query in a caller's buffer, whatever order they arrive in. */
#ifndef VRC_CORE_TOP_K_H
#define VRC_CORE_TOP_K_H

#include <stdbool.h>
#include <stddef.h>

/* A strict total order: no two results may compare equal. */
typedef bool vrc_comes_before(const void *a, const void *b, const void *context);

/* Until vrc_top_k_finish, the buffer is a binary heap whose root is the result that sorts last. */
typedef struct vrc_top_k {
    unsigned char *items;
    size_t item_size, capacity;
    vrc_comes_before *comes_before;
    const void *context;
    size_t pushed;
} vrc_top_k;

enum { VRC_TOP_K_MAX_ITEM_SIZE = 160 };

static inline vrc_top_k vrc_top_k_begin(void *buffer, size_t item_size, size_t capacity,
                                        vrc_comes_before *order)
{
    return (vrc_top_k){buffer, item_size, buffer ? capacity : 0, order, NULL, 0};
}

void vrc_top_k_push(vrc_top_k *list, const void *item);

/* Sorts the buffer and returns its item count. `total`, which may be NULL, gets the number of pushes. */
size_t vrc_top_k_finish(vrc_top_k *list, size_t *total);

#endif
