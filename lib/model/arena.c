#include "model/arena.h"

#include "core/memory.h"

static arena_block *header_of(void *memory) { return (arena_block *)memory - 1; }

static void attach(arena *a, arena_block *block)
{
    block->next = a->first;
    block->previous_next = &a->first;
    if (block->next) block->next->previous_next = &block->next;
    a->first = block;
}

static void detach(arena_block *block)
{
    *block->previous_next = block->next;
    if (block->next) block->next->previous_next = block->previous_next;
}

void *vrc_arena_allocate(arena *a, const vrc_allocator *allocator, size_t size)
{
    arena_block *block = vrc_allocate(allocator, sizeof *block + size, 1);
    if (!block) return NULL;
    block->size = sizeof *block + size;
    attach(a, block);
    return block + 1;
}

void vrc_arena_release(const vrc_allocator *allocator, void *memory)
{
    detach(header_of(memory));
    vrc_release(allocator, header_of(memory));
}

size_t vrc_arena_size(void *memory) { return header_of(memory)->size; }

void vrc_arena_adopt(arena *a, void *memory)
{
    detach(header_of(memory));
    attach(a, header_of(memory));
}

void vrc_arena_clear(arena *a, const vrc_allocator *allocator)
{
    for (arena_block *block = a->first, *next; block; block = next) {
        next = block->next;
        vrc_release(allocator, block);
    }
    a->first = NULL;
}
