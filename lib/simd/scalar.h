/* Four SIMD lanes in plain C. This file defines the operations that the other headers here provide.
 *
 * In each lane, vf holds a float, vi a signed integer and vm a mask. Code in floats only culls candidates,
 * with a margin for rounding, so the implementations need not round alike. vf_mul_add may be fused. If an
 * operand is NaN, vf_min and vf_max may return either operand or NaN. Comparisons with NaN are false.
 *
 * A vd holds doubles, in half as many lanes. Its operations round as IEEE 754 says and are never fused, so
 * they give the same bits as scalar code. */
#ifndef VRC_SIMD_SCALAR_H
#define VRC_SIMD_SCALAR_H

#include "core/compiler.h"

#include <math.h>
#include <string.h>

#define VRC_LANES 4

typedef struct vf {
    float at[VRC_LANES];
} vf;

typedef struct vi {
    int32_t at[VRC_LANES];
} vi;

typedef vi vm;

typedef struct vd {
    double at[VRC_LANES / 2];
} vd;

#define RETURN_LANES(type, value)                                                                            \
    type result;                                                                                             \
    for (int i = 0; i < (int)(sizeof result / sizeof *result.at); i++) result.at[i] = (value);               \
    return result

static inline vf vf_splat(float a) { RETURN_LANES(vf, a); }
static inline vf vf_load(const float *from) { RETURN_LANES(vf, from[i]); }
static inline void vf_store(float *to, vf a) { memcpy(to, &a, sizeof a); }
static inline vf vf_add(vf a, vf b) { RETURN_LANES(vf, a.at[i] + b.at[i]); }
static inline vf vf_sub(vf a, vf b) { RETURN_LANES(vf, a.at[i] - b.at[i]); }
static inline vf vf_mul(vf a, vf b) { RETURN_LANES(vf, a.at[i] * b.at[i]); }
static inline vf vf_div(vf a, vf b) { RETURN_LANES(vf, a.at[i] / b.at[i]); }
static inline vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
static inline vf vf_mul_sub(vf a, vf b, vf c) { return vf_sub(vf_mul(a, b), c); }
static inline vf vf_sqrt(vf a) { RETURN_LANES(vf, sqrtf(a.at[i])); }
static inline vf vf_abs(vf a) { RETURN_LANES(vf, fabsf(a.at[i])); }
static inline vf vf_min(vf a, vf b) { RETURN_LANES(vf, a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
static inline vf vf_max(vf a, vf b) { RETURN_LANES(vf, a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
static inline vf vf_max_abs(vf a, vf b) { return vf_max(vf_abs(a), vf_abs(b)); }
static inline vm vf_less(vf a, vf b) { RETURN_LANES(vm, a.at[i] < b.at[i]); }
static inline vm vf_less_equal(vf a, vf b) { RETURN_LANES(vm, a.at[i] <= b.at[i]); }
static inline vf vf_select(vm m, vf yes, vf no) { RETURN_LANES(vf, m.at[i] ? yes.at[i] : no.at[i]); }
static inline vi vf_truncate(vf a) { RETURN_LANES(vi, (int32_t)a.at[i]); }

/* These treat the first three of four lanes as one 3D vector. vf_rotate_xyz maps x, y, z to y, z, x. */
static inline vf vf_set_three(float x, float y, float z) { return (vf){{x, y, z, z}}; }
static inline void vf_store_four(float *to, vf a) { vf_store(to, a); }
static inline vf vf_rotate_xyz(vf a) { RETURN_LANES(vf, a.at[(i + 1) % 3]); }

static inline vi vf_bits(vf a)
{
    vi bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

static inline vi vi_splat(int32_t a) { RETURN_LANES(vi, a); }
static inline vi vi_load(const int32_t *from) { RETURN_LANES(vi, from[i]); }
/* It may read 8 bytes. */
static inline vi vi_load_bytes(const int8_t *from) { RETURN_LANES(vi, (int32_t)from[i]); }
static inline vi vi_load_shorts(const int16_t *from) { RETURN_LANES(vi, from[i]); }
static inline void vi_store(int32_t *to, vi a) { memcpy(to, &a, sizeof a); }
static inline vi vi_and(vi a, vi b) { RETURN_LANES(vi, a.at[i] & b.at[i]); }
static inline vi vi_or(vi a, vi b) { RETURN_LANES(vi, a.at[i] | b.at[i]); }
static inline vm vi_less(vi a, vi b) { RETURN_LANES(vm, a.at[i] < b.at[i]); }
static inline vi vi_select(vm m, vi yes, vi no) { RETURN_LANES(vi, m.at[i] ? yes.at[i] : no.at[i]); }
static inline int32_t vi_first(vi a) { return a.at[0]; }

/* The minimum across the lanes, in every lane. */
static inline vi vi_reduce_min(vi a)
{
    int32_t min = a.at[0];
    for (int i = 1; i < VRC_LANES; i++) min = a.at[i] < min ? a.at[i] : min;
    return vi_splat(min);
}

static inline vf vf_from_bits(vi bits)
{
    vf a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* Faster forms for signed distances, which may compare the bits as integers. The maximum needs an operand
 * that is not negative. If both operands are negative, the minimum may be either. */
static inline vf vf_min_distance(vf a, vf b) { return vf_min(a, b); }
static inline vf vf_max_distance(vf a, vf b) { return vf_max(a, b); }

static inline vi vi_add(vi a, vi b) { RETURN_LANES(vi, a.at[i] + b.at[i]); }

/* A quad is four adjacent lanes. These interleave the low or the high halves of each quad of a and b. */
static inline vf vf_zip_low(vf a, vf b) { return (vf){{a.at[0], b.at[0], a.at[1], b.at[1]}}; }
static inline vf vf_zip_high(vf a, vf b) { return (vf){{a.at[2], b.at[2], a.at[3], b.at[3]}}; }

/* The quad that starts at lane i is at from[i] + word, or at to[i] + word. The words may have any type. */
static inline vf vf_load_quads(const float *const *from, size_t word)
{
    vf a;
    memcpy(&a, from[0] + word, sizeof a);
    return a;
}

static inline void vf_store_quads(float *const *to, size_t word, vf a) { vf_store(to[0] + word, a); }

/* The minimum across the lanes, none of which may be NaN. */
static inline float vf_reduce_min(vf a)
{
    a = vf_min(vf_zip_low(a, a), vf_zip_high(a, a));
    return a.at[0] < a.at[2] ? a.at[0] : a.at[2];
}

static inline vm vm_and(vm a, vm b) { return vi_and(a, b); }
static inline vm vm_or(vm a, vm b) { return vi_or(a, b); }
static inline vm vm_and_not(vm a, vm b) { RETURN_LANES(vm, a.at[i] && !b.at[i]); }

/* Lane i as bit i. */
static inline uint32_t vm_bits(vm m)
{
    return (uint32_t)(m.at[0] | m.at[1] << 1 | m.at[2] << 2 | m.at[3] << 3);
}

static inline vd vd_splat(double a) { RETURN_LANES(vd, a); }
static inline vd vd_load(const double *from) { RETURN_LANES(vd, from[i]); }
static inline vd vd_add(vd a, vd b) { RETURN_LANES(vd, a.at[i] + b.at[i]); }
static inline vd vd_sub(vd a, vd b) { RETURN_LANES(vd, a.at[i] - b.at[i]); }
static inline vd vd_mul(vd a, vd b) { RETURN_LANES(vd, a.at[i] * b.at[i]); }
static inline vd vd_div(vd a, vd b) { RETURN_LANES(vd, a.at[i] / b.at[i]); }
static inline vd vd_sqrt(vd a) { RETURN_LANES(vd, sqrt(a.at[i])); }
static inline vd vd_abs(vd a) { RETURN_LANES(vd, fabs(a.at[i])); }
static inline vd vd_load_floats(const float *from) { RETURN_LANES(vd, from[i]); }
static inline vf vf_from_doubles(vd low, vd high) { RETURN_LANES(vf, (float)(i < 2 ? low : high).at[i % 2]); }
static inline vd vd_if_less(vd a, vd b, vd yes, vd no)
{
    RETURN_LANES(vd, a.at[i] < b.at[i] ? yes.at[i] : no.at[i]);
}
static inline vd vd_min(vd a, vd b) { return vd_if_less(a, b, a, b); }
static inline vd vd_max(vd a, vd b) { return vd_if_less(b, a, a, b); }

#undef RETURN_LANES
#endif
