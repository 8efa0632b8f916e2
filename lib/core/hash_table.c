#include "core/hash_table.h"

#include "core/memory.h"

struct vrc_hash_slot {
    uint32_t key;
    uint32_t index_plus_one; /* Zero marks an empty slot. */
};

/* FNV-1a. */
uint64_t vrc_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static uint32_t key_of(uint64_t hash) { return (uint32_t)((hash * UINT64_C(0x9e3779b97f4a7c15)) >> 32); }

static void insert_slot(vrc_hash_table *table, struct vrc_hash_slot slot)
{
    size_t at = slot.key & (table->capacity - 1);
    while (table->slots[at].index_plus_one) at = (at + 1) & (table->capacity - 1);
    table->slots[at] = slot;
    table->count++;
}

bool vrc_hash_table_reserve(vrc_hash_table *table, const vrc_allocator *allocator, size_t extra)
{
    const size_t needed = 2 * (table->count + extra);
    if (needed <= table->capacity) return true;

    vrc_hash_table larger = {NULL, 0, 16};
    while (larger.capacity < needed) larger.capacity *= 2;
    larger.slots = vrc_allocate_zeroed(allocator, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].index_plus_one) insert_slot(&larger, table->slots[i]);
    vrc_release(allocator, table->slots);
    *table = larger;
    return true;
}

void vrc_hash_table_insert(vrc_hash_table *table, uint64_t hash, uint32_t index)
{
    insert_slot(table, (struct vrc_hash_slot){key_of(hash), index + 1});
}

uint32_t vrc_hash_table_next(const vrc_hash_table *table, uint64_t hash, size_t *probe)
{
    const uint32_t key = key_of(hash);
    while (*probe < table->capacity) {
        const struct vrc_hash_slot slot = table->slots[(key + (*probe)++) & (table->capacity - 1)];
        if (!slot.index_plus_one) break;
        if (slot.key == key) return slot.index_plus_one - 1;
    }
    return VRC_NO_ITEM;
}
