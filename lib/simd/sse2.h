/* Four lanes of SSE2. scalar.h says what each operation means. */
#ifndef VRC_SIMD_SSE2_H
#define VRC_SIMD_SSE2_H

#include "core/compiler.h"

#include <emmintrin.h>

#define VRC_LANES 4

typedef __m128 vf;
typedef __m128i vi;
typedef __m128 vm;
typedef __m128d vd;

VRC_INLINE vf vf_splat(float a) { return _mm_set1_ps(a); }
VRC_INLINE vf vf_load(const float *from) { return _mm_loadu_ps(from); }
VRC_INLINE void vf_store(float *to, vf a) { _mm_storeu_ps(to, a); }
VRC_INLINE vf vf_add(vf a, vf b) { return _mm_add_ps(a, b); }
VRC_INLINE vf vf_sub(vf a, vf b) { return _mm_sub_ps(a, b); }
VRC_INLINE vf vf_mul(vf a, vf b) { return _mm_mul_ps(a, b); }
VRC_INLINE vf vf_div(vf a, vf b) { return _mm_div_ps(a, b); }
VRC_INLINE vf vf_sqrt(vf a) { return _mm_sqrt_ps(a); }
VRC_INLINE vf vf_min(vf a, vf b) { return _mm_min_ps(a, b); }
VRC_INLINE vf vf_max(vf a, vf b) { return _mm_max_ps(a, b); }
VRC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
VRC_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return vf_sub(vf_mul(a, b), c); }
VRC_INLINE vf vf_abs(vf a) { return _mm_andnot_ps(vf_splat(-0.0f), a); }
VRC_INLINE vf vf_max_abs(vf a, vf b) { return vf_max(vf_abs(a), vf_abs(b)); }
VRC_INLINE vm vf_less(vf a, vf b) { return _mm_cmplt_ps(a, b); }
VRC_INLINE vm vf_less_equal(vf a, vf b) { return _mm_cmple_ps(a, b); }
VRC_INLINE vf vf_select(vm m, vf yes, vf no) { return _mm_or_ps(_mm_and_ps(m, yes), _mm_andnot_ps(m, no)); }
VRC_INLINE vi vf_truncate(vf a) { return _mm_cvttps_epi32(a); }
VRC_INLINE vf vf_set_three(float x, float y, float z) { return _mm_setr_ps(x, y, z, z); }
VRC_INLINE void vf_store_four(float *to, vf a) { vf_store(to, a); }
VRC_INLINE vf vf_rotate_xyz(vf a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 2, 1)); }
VRC_INLINE vi vf_bits(vf a) { return _mm_castps_si128(a); }

VRC_INLINE vi vi_splat(int32_t a) { return _mm_set1_epi32(a); }
VRC_INLINE vi vi_load(const int32_t *from) { return _mm_loadu_si128((const vi *)from); }
VRC_INLINE void vi_store(int32_t *to, vi a) { _mm_storeu_si128((vi *)to, a); }
VRC_INLINE vi vi_and(vi a, vi b) { return _mm_and_si128(a, b); }
VRC_INLINE vi vi_or(vi a, vi b) { return _mm_or_si128(a, b); }
VRC_INLINE vm vi_less(vi a, vi b) { return _mm_castsi128_ps(_mm_cmplt_epi32(a, b)); }
VRC_INLINE int32_t vi_first(vi a) { return _mm_cvtsi128_si32(a); }

VRC_INLINE vi vi_load_bytes(const int8_t *from)
{
    const vi bytes = _mm_loadl_epi64((const vi *)from), pairs = _mm_unpacklo_epi8(bytes, bytes);
    return _mm_srai_epi32(_mm_unpacklo_epi16(pairs, pairs), 24);
}

VRC_INLINE vi vi_load_shorts(const int16_t *from)
{
    const vi shorts = _mm_loadl_epi64((const vi *)from);
    return _mm_srai_epi32(_mm_unpacklo_epi16(shorts, shorts), 16);
}

VRC_INLINE vi vi_select(vm m, vi yes, vi no)
{
    return vf_bits(vf_select(m, _mm_castsi128_ps(yes), _mm_castsi128_ps(no)));
}

VRC_INLINE vi vi_reduce_min(vi a)
{
    vi other = _mm_shuffle_epi32(a, _MM_SHUFFLE(1, 0, 3, 2));
    a = vi_select(vi_less(a, other), a, other);
    other = _mm_shuffle_epi32(a, _MM_SHUFFLE(2, 3, 0, 1));
    return vi_select(vi_less(a, other), a, other);
}

VRC_INLINE vf vf_from_bits(vi a) { return _mm_castsi128_ps(a); }
VRC_INLINE vf vf_min_distance(vf a, vf b) { return vf_min(a, b); }
VRC_INLINE vf vf_max_distance(vf a, vf b) { return vf_max(a, b); }
VRC_INLINE vi vi_add(vi a, vi b) { return _mm_add_epi32(a, b); }
VRC_INLINE vf vf_zip_low(vf a, vf b) { return _mm_unpacklo_ps(a, b); }
VRC_INLINE vf vf_zip_high(vf a, vf b) { return _mm_unpackhi_ps(a, b); }
VRC_INLINE vf vf_load_quads(const float *const *from, size_t word) { return vf_load(from[0] + word); }
VRC_INLINE void vf_store_quads(float *const *to, size_t word, vf a) { vf_store(to[0] + word, a); }

VRC_INLINE float vf_reduce_min(vf a)
{
    a = vf_min(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(vf_min(a, _mm_shuffle_ps(a, a, 1)));
}

VRC_INLINE vm vm_and(vm a, vm b) { return _mm_and_ps(a, b); }
VRC_INLINE vm vm_or(vm a, vm b) { return _mm_or_ps(a, b); }
VRC_INLINE vm vm_and_not(vm a, vm b) { return _mm_andnot_ps(b, a); }
VRC_INLINE uint32_t vm_bits(vm m) { return (uint32_t)_mm_movemask_ps(m); }

VRC_INLINE vd vd_splat(double a) { return _mm_set1_pd(a); }
VRC_INLINE vd vd_load(const double *from) { return _mm_loadu_pd(from); }
VRC_INLINE vd vd_add(vd a, vd b) { return _mm_add_pd(a, b); }
VRC_INLINE vd vd_sub(vd a, vd b) { return _mm_sub_pd(a, b); }
VRC_INLINE vd vd_mul(vd a, vd b) { return _mm_mul_pd(a, b); }
VRC_INLINE vd vd_div(vd a, vd b) { return _mm_div_pd(a, b); }
VRC_INLINE vd vd_sqrt(vd a) { return _mm_sqrt_pd(a); }
VRC_INLINE vd vd_min(vd a, vd b) { return _mm_min_pd(a, b); }
VRC_INLINE vd vd_max(vd a, vd b) { return _mm_max_pd(a, b); }
VRC_INLINE vd vd_abs(vd a) { return _mm_andnot_pd(vd_splat(-0.0), a); }
VRC_INLINE vd vd_load_floats(const float *from)
{
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const vi *)from)));
}
VRC_INLINE vf vf_from_doubles(vd low, vd high)
{
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
}

VRC_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no)
{
    const vd is_less = _mm_cmplt_pd(a, b);
    return _mm_or_pd(_mm_and_pd(is_less, yes), _mm_andnot_pd(is_less, no));
}

#endif
