/* An arena: a list of blocks that are freed together. */
#ifndef VRC_MODEL_ARENA_H
#define VRC_MODEL_ARENA_H

#include <stdalign.h>
#include <vrcollide/core.h>

/* The header of a block. Its size preserves the allocator's alignment. */
typedef struct arena_block {
    alignas(2 * sizeof(void *)) struct arena_block *next;
    struct arena_block **previous_next; /* The pointer that points here. */
    size_t size;                        /* This header included. */
} arena_block;

/* Initialise it with {0}. It must not move while it has blocks. */
typedef struct arena {
    arena_block *first;
} arena;

/* NULL when there is no memory. */
void *vrc_arena_allocate(arena *a, const vrc_allocator *allocator, size_t size);

/* Frees one block of any arena. */
void vrc_arena_release(const vrc_allocator *allocator, void *memory);

/* The size of a block, with its header. */
size_t vrc_arena_size(void *memory);

/* Moves a block from another arena to this one. */
void vrc_arena_adopt(arena *a, void *memory);

void vrc_arena_clear(arena *a, const vrc_allocator *allocator);

#endif
