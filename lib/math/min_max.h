/* The minimum and the maximum of two numbers. If either is NaN, the result is b. */
#ifndef VRC_MATH_MIN_MAX_H
#define VRC_MATH_MIN_MAX_H

#if defined(__wasm_simd128__) && !defined(__OPTIMIZE_SIZE__)
#include <wasm_simd128.h>

/* WebAssembly has these operations only for vectors. V8 compiles the plain forms to branches, whose
 * mispredictions cost a raycast a tenth of its time. */
#define IN_ONE_LANE(shape, operation, a, b)                                                                  \
    wasm_##shape##_extract_lane(                                                                             \
        wasm_##shape##_##operation(wasm_##shape##_splat(b), wasm_##shape##_splat(a)), 0)

static inline float float_min(float a, float b) { return IN_ONE_LANE(f32x4, pmin, a, b); }
static inline float float_max(float a, float b) { return IN_ONE_LANE(f32x4, pmax, a, b); }
static inline double double_min(double a, double b) { return IN_ONE_LANE(f64x2, pmin, a, b); }
static inline double double_max(double a, double b) { return IN_ONE_LANE(f64x2, pmax, a, b); }

#undef IN_ONE_LANE
#else
static inline float float_min(float a, float b) { return a < b ? a : b; }
static inline float float_max(float a, float b) { return a > b ? a : b; }
static inline double double_min(double a, double b) { return a < b ? a : b; }
static inline double double_max(double a, double b) { return a > b ? a : b; }
#endif

#endif
