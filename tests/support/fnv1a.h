/* The 64-bit FNV-1a hash, for the results of tests and benchmarks. */
#ifndef TESTS_SUPPORT_FNV1A_H
#define TESTS_SUPPORT_FNV1A_H

#include <stddef.h>
#include <stdint.h>

#define FNV1A_OFFSET_BASIS 0xcbf29ce484222325u

/* Returns `hash` extended by the bytes. A new hash starts as FNV1A_OFFSET_BASIS. */
static inline uint64_t fnv1a(uint64_t hash, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    /* The analyser cannot follow the bytes of a struct. */
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3u;
    return hash;
}

#endif
