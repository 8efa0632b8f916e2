/* The floating-point mode of game engines and of -ffast-math. */
#ifndef TESTS_SUPPORT_FLUSH_DENORMALS_H
#define TESTS_SUPPORT_FLUSH_DENORMALS_H

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

/* Sets it, on the processors that have one. fesetenv() undoes it. */
static inline void flush_denormals(void)
{
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1u << 24));
#endif
}

#endif
