/* Turns contraction off, or stops the build. A fused multiply-add rounds once instead of twice, which lets
 * rays through shared edges and changes results between processors. The CMake files pass the compiler's flags
 * for it too; this header also covers other build systems. Include it before any arithmetic. */
#ifndef VRC_CORE_FLOATING_POINT_H
#define VRC_CORE_FLOATING_POINT_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "libvrcollide needs IEEE arithmetic: compile it without -ffast-math, -Ofast or /fp:fast"
#endif

#if defined(__clang__)
/* Clang ignores this under -ffp-contract=fast, and no macro tells of that. The test `contraction` does. */
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(__STRICT_ANSI__) && !defined(__cplusplus)
/* GCC contracts by default in its own dialects of C, and ignores the standard pragma. */
#pragma GCC optimize("fp-contract=off")
#elif defined(__GNUC__) && defined(__FP_FAST_FMAF) && __GCC_IEC_559 == 0
#error "libvrcollide needs IEEE arithmetic: compile it with -ffp-contract=off and no unsafe optimisations"
#endif

#endif
