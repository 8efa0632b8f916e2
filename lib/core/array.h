/* A dynamic array. Initialise it with {0}. */
#ifndef VRC_CORE_ARRAY_H
#define VRC_CORE_ARRAY_H

#include "core/memory.h"

#include <string.h>

typedef struct vrc_array {
    void *items;
    size_t count, capacity;
} vrc_array;

/* False, with the array unchanged, when there is no memory. */
static inline bool vrc_array_append(vrc_array *array, const vrc_allocator *allocator, const void *item,
                                    size_t size)
{
    char *items = vrc_grow(allocator, array->items, &array->capacity, array->count + 1, size);
    if (!items) return false;
    memcpy(items + array->count++ * size, item, size);
    array->items = items;
    return true;
}

/* NULL past the last. */
static inline void *vrc_array_at(const vrc_array *array, size_t index, size_t size)
{
    return index < array->count ? (char *)array->items + index * size : NULL;
}

#endif
