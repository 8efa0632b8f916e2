/* A hash table with linear probing. It holds the indices of items that are stored elsewhere. */
#ifndef VRC_CORE_HASH_TABLE_H
#define VRC_CORE_HASH_TABLE_H

#include <vrcollide/core.h>

typedef struct vrc_hash_table {
    struct vrc_hash_slot *slots;
    size_t count, capacity;
} vrc_hash_table;

#define VRC_NO_ITEM UINT32_MAX
#define VRC_HASH_START UINT64_C(0xcbf29ce484222325)

/* Continues a hash over more bytes. */
uint64_t vrc_hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* Reserves space, so that the next `extra` insertions cannot fail. */
bool vrc_hash_table_reserve(vrc_hash_table *table, const vrc_allocator *allocator, size_t extra);

void vrc_hash_table_insert(vrc_hash_table *table, uint64_t hash, uint32_t index);

/* Returns the indices stored under a hash one by one, then VRC_NO_ITEM. Start with `probe` at zero. */
uint32_t vrc_hash_table_next(const vrc_hash_table *table, uint64_t hash, size_t *probe);

#endif
