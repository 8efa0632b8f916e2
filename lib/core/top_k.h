/* Filling a caller's buffer with the first of a query's results, in order, however they arrive. */
#ifndef VRC_CORE_TOP_K_H
#define VRC_CORE_TOP_K_H

#include <stdbool.h>
#include <stddef.h>

/* A strict order in which no two results are equal. */
typedef bool vrc_comes_before(const void *a, const void *b, const void *context);

/* The buffer is a heap, with the last result on top, until the list is finished. */
typedef struct vrc_top_k {
    unsigned char *items;
    size_t item_size, capacity;
    vrc_comes_before *comes_before;
    const void *context;
    size_t offered;
} vrc_top_k;

enum { VRC_TOP_K_MAX_ITEM_SIZE = 160 };

static inline vrc_top_k vrc_top_k_begin(void *buffer, size_t item_size, size_t capacity,
                                        vrc_comes_before *order)
{
    return (vrc_top_k){buffer, item_size, buffer ? capacity : 0, order, NULL, 0};
}

void vrc_top_k_push(vrc_top_k *list, const void *item);

/* Puts the buffer in order and returns how many it holds. `total`, which may be NULL, gets the number
 * offered. */
size_t vrc_top_k_finish(vrc_top_k *list, size_t *total);

#endif
