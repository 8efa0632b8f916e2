#ifdef __linux__
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): it is how one asks for madvise
#endif
#include <sys/mman.h>
#endif

#include "core/memory.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *default_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void default_release(void *user, void *block)
{
    (void)user;
    free(block);
}

vrc_status vrc_choose_allocator(const vrc_allocator *user, vrc_allocator *out, vrc_error *error)
{
    *out = user ? *user : (vrc_allocator){default_allocate, default_release, NULL};
    if (out->allocate && out->release) return VRC_OK;
    return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the allocator needs both allocate and release");
}

static bool is_too_large(size_t count, size_t item_size)
{
    return item_size && count > SIZE_MAX / 2 / item_size;
}

void *vrc_allocate(const vrc_allocator *allocator, size_t count, size_t item_size)
{
    if (is_too_large(count, item_size)) return NULL;
    const size_t size = count * item_size;
    return allocator->allocate(allocator->user, size ? size : 1);
}

void *vrc_allocate_zeroed(const vrc_allocator *allocator, size_t count, size_t item_size)
{
    void *block = vrc_allocate(allocator, count, item_size);
    if (block) memset(block, 0, count * item_size);
    return block;
}

void vrc_release(const vrc_allocator *allocator, void *block)
{
    if (block) allocator->release(allocator->user, block);
}

void *vrc_grow(const vrc_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity) return items;
    size_t larger = *capacity < 4 ? 8 : *capacity * 2;
    if (larger < needed) larger = needed;
    void *moved = vrc_allocate(allocator, larger, item_size);
    if (!moved) return NULL;
    if (items) memcpy(moved, items, *capacity * item_size);
    vrc_release(allocator, items);
    *capacity = larger;
    return moved;
}

/* BVHs are read at random, so with small pages most reads would miss the TLB. Large blocks therefore ask for
 * huge pages, unless they come from the caller's allocator. */
static void *allocate_for_random_reads(const vrc_allocator *allocator, size_t size)
{
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    if (allocator->allocate == default_allocate && size >= HUGE_PAGE) {
        void *block;
        if (posix_memalign(&block, HUGE_PAGE, size) != 0) return NULL;
        madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE); /* Failure is harmless. */
        return block;
    }
#endif
    return vrc_allocate(allocator, size, 1);
}

/* The byte before the aligned block holds its offset from the start of the allocation. */
void *vrc_allocate_aligned(const vrc_allocator *allocator, size_t count, size_t item_size)
{
    if (is_too_large(count, item_size)) return NULL;
    unsigned char *start = allocate_for_random_reads(allocator, count * item_size + CACHE_LINE);
    if (!start) return NULL;
    const size_t skip = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    start[skip - 1] = (unsigned char)skip;
    return start + skip;
}

void vrc_release_aligned(const vrc_allocator *allocator, void *block)
{
    unsigned char *bytes = block;
    if (bytes) vrc_release(allocator, bytes - bytes[-1]);
}
