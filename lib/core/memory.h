/* Memory from an object's allocator. */
#ifndef VRC_CORE_MEMORY_H
#define VRC_CORE_MEMORY_H

#include <vrcollide/core.h>

/* Copies the caller's allocator, or malloc and free for NULL. Refuses one that lacks a function. */
vrc_status vrc_choose_allocator(const vrc_allocator *user, vrc_allocator *out, vrc_error *error);

/* Allocates `count` items, which may be 0. Returns NULL only when out of memory or on overflow. */
void *vrc_allocate(const vrc_allocator *allocator, size_t count, size_t item_size);
void *vrc_allocate_zeroed(const vrc_allocator *allocator, size_t count, size_t item_size);

/* Accepts NULL. The allocator may lie inside the block. */
void vrc_release(const vrc_allocator *allocator, void *block);

/* Makes an array hold at least `needed` items, at least doubling it when it grows. Returns the array,
 * which may have moved, or NULL with the old one and its capacity untouched. */
void *vrc_grow(const vrc_allocator *allocator, void *items, size_t *capacity, size_t needed,
               size_t item_size);

/* The same as vrc_allocate and vrc_release, for blocks that start on a cache line. */
void *vrc_allocate_aligned(const vrc_allocator *allocator, size_t count, size_t item_size);
void vrc_release_aligned(const vrc_allocator *allocator, void *block);

#endif
