/* Operations on 64-bit masks. */
#ifndef VRC_SIMD_BITS_H
#define VRC_SIMD_BITS_H

#include "core/compiler.h"

/* The index of the lowest set bit. `bits` must not be zero. */
VRC_INLINE unsigned vrc_lowest_bit64(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return (unsigned)__builtin_ctzll(bits);
#else
    return (uint32_t)bits ? vrc_lowest_bit((uint32_t)bits) : 32 + vrc_lowest_bit((uint32_t)(bits >> 32));
#endif
}

VRC_INLINE unsigned vrc_bit_count64(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

#endif
