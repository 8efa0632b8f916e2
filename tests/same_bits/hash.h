/* Adds results to a running hash. */
#ifndef TESTS_SAME_BITS_HASH_H
#define TESTS_SAME_BITS_HASH_H

#include "support/fnv1a.h"

/* For a value or an array with no padding and no pointers. Every platform tested is little-endian. */
#define MIX(hash, value) mix_bytes((hash), &(value), sizeof(value))

static inline void mix_bytes(uint64_t *hash, const void *data, size_t size)
{
    *hash = fnv1a(*hash, data, size);
}

/* For a count or a boolean, whatever the size of its type. Returns `count`. */
static inline size_t mix_count(uint64_t *hash, size_t count)
{
    const uint64_t wide = count;
    MIX(hash, wide);
    return count;
}

#endif
