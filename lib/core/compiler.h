/* Compiler-specific attributes and intrinsics. */
#ifndef VRC_CORE_COMPILER_H
#define VRC_CORE_COMPILER_H

#include "core/floating_point.h"

#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#ifdef VRC_NO_FORCED_INLINING
#define VRC_INLINE static inline
#else
#define VRC_INLINE static inline __attribute__((always_inline))
#endif
#define VRC_NOINLINE __attribute__((noinline))
#define VRC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define VRC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define VRC_PREFETCH(address) __builtin_prefetch(address)
#define VRC_UNROLL _Pragma("GCC unroll 16")
#if defined(__MINGW32__) && !defined(__clang__)
#define VRC_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define VRC_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* The index of the lowest or highest set bit. `bits` must not be zero. */
VRC_INLINE unsigned vrc_lowest_bit(uint32_t bits) { return (unsigned)__builtin_ctz(bits); }
VRC_INLINE unsigned vrc_highest_bit(uint32_t bits) { return 31 ^ (unsigned)__builtin_clz(bits); }

/* Adds to a counter that threads share, and returns its new value. */
VRC_INLINE long vrc_atomic_add(long *counter, long amount)
{
    return __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL);
}
#else
#include <intrin.h>

#define VRC_INLINE static __forceinline
#define VRC_NOINLINE __declspec(noinline)
#define VRC_LIKELY(condition) (condition)
#define VRC_UNLIKELY(condition) (condition)
#define VRC_PREFETCH(address) ((void)(address))
#define VRC_UNROLL
#define VRC_PRINTF(text, first)

VRC_INLINE unsigned vrc_lowest_bit(uint32_t bits)
{
    unsigned long position;
    _BitScanForward(&position, bits);
    return position;
}

VRC_INLINE unsigned vrc_highest_bit(uint32_t bits)
{
    unsigned long position;
    _BitScanReverse(&position, bits);
    return position;
}

VRC_INLINE long vrc_atomic_add(long *counter, long amount)
{
    return _InterlockedExchangeAdd(counter, amount) + amount;
}
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define VRC_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define VRC_AARCH64 1
#elif defined(__wasm_simd128__)
#define VRC_SIMD128 1
#endif

#endif
