/* Sixteen lanes of AVX-512. scalar.h says what each operation means. */
#ifndef VRC_SIMD_AVX512_H
#define VRC_SIMD_AVX512_H

#include "core/compiler.h"

#ifdef VRC_EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
typedef simde__mmask16 vm;
#else
#include <immintrin.h>
typedef __mmask16 vm;
#endif

#define VRC_LANES 16

typedef __m512 vf;
typedef __m512i vi;
typedef __m512d vd;

VRC_INLINE vf vf_splat(float a) { return _mm512_set1_ps(a); }
VRC_INLINE vf vf_load(const float *from) { return _mm512_loadu_ps(from); }
VRC_INLINE void vf_store(float *to, vf a) { _mm512_storeu_ps(to, a); }
VRC_INLINE vf vf_add(vf a, vf b) { return _mm512_add_ps(a, b); }
VRC_INLINE vf vf_sub(vf a, vf b) { return _mm512_sub_ps(a, b); }
VRC_INLINE vf vf_mul(vf a, vf b) { return _mm512_mul_ps(a, b); }
VRC_INLINE vf vf_div(vf a, vf b) { return _mm512_div_ps(a, b); }
VRC_INLINE vf vf_sqrt(vf a) { return _mm512_sqrt_ps(a); }
VRC_INLINE vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
VRC_INLINE vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }
VRC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return _mm512_fmadd_ps(a, b, c); }
VRC_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return _mm512_fmsub_ps(a, b, c); }
VRC_INLINE vf vf_abs(vf a) { return _mm512_abs_ps(a); }
VRC_INLINE vm vf_less(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
VRC_INLINE vm vf_less_equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
VRC_INLINE vf vf_select(vm m, vf yes, vf no) { return _mm512_mask_blend_ps(m, no, yes); }
VRC_INLINE vf vf_set_three(float x, float y, float z)
{
    return _mm512_broadcast_f32x4(_mm_setr_ps(x, y, z, 0));
}
VRC_INLINE void vf_store_four(float *to, vf a) { _mm_storeu_ps(to, _mm512_castps512_ps128(a)); }
VRC_INLINE vf vf_rotate_xyz(vf a) { return _mm512_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 2, 1)); }
VRC_INLINE vi vf_bits(vf a) { return _mm512_castps_si512(a); }

VRC_INLINE vi vi_splat(int32_t a) { return _mm512_set1_epi32(a); }
VRC_INLINE vi vi_load(const int32_t *from) { return _mm512_loadu_si512(from); }
VRC_INLINE void vi_store(int32_t *to, vi a) { _mm512_storeu_si512(to, a); }
VRC_INLINE vi vi_and(vi a, vi b) { return _mm512_and_si512(a, b); }
VRC_INLINE vi vi_or(vi a, vi b) { return _mm512_or_si512(a, b); }
VRC_INLINE vm vi_less(vi a, vi b) { return _mm512_cmpgt_epi32_mask(b, a); }
VRC_INLINE vi vi_select(vm m, vi yes, vi no) { return _mm512_mask_blend_epi32(m, no, yes); }
VRC_INLINE int32_t vi_first(vi a) { return _mm_cvtsi128_si32(_mm512_castsi512_si128(a)); }

VRC_INLINE vi vi_reduce_min(vi a)
{
    a = _mm512_min_epi32(a, _mm512_shuffle_i32x4(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    a = _mm512_min_epi32(a, _mm512_shuffle_i32x4(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
    vf bits = _mm512_castsi512_ps(a);
    a = _mm512_min_epi32(a, vf_bits(_mm512_shuffle_ps(bits, bits, _MM_SHUFFLE(1, 0, 3, 2))));
    bits = _mm512_castsi512_ps(a);
    return _mm512_min_epi32(a, vf_bits(_mm512_shuffle_ps(bits, bits, _MM_SHUFFLE(2, 3, 0, 1))));
}

VRC_INLINE vf vf_from_bits(vi a) { return _mm512_castsi512_ps(a); }
VRC_INLINE vf vf_min_distance(vf a, vf b) { return vf_from_bits(_mm512_min_epi32(vf_bits(a), vf_bits(b))); }
VRC_INLINE vf vf_max_distance(vf a, vf b) { return vf_from_bits(_mm512_max_epi32(vf_bits(a), vf_bits(b))); }
VRC_INLINE vi vi_add(vi a, vi b) { return _mm512_add_epi32(a, b); }
VRC_INLINE vf vf_zip_low(vf a, vf b) { return _mm512_unpacklo_ps(a, b); }
VRC_INLINE vf vf_zip_high(vf a, vf b) { return _mm512_unpackhi_ps(a, b); }

VRC_INLINE vf vf_load_quads(const float *const *from, size_t word)
{
    vf a = _mm512_castps128_ps512(_mm_loadu_ps(from[0] + word));
    a = _mm512_insertf32x4(a, _mm_loadu_ps(from[4] + word), 1);
    a = _mm512_insertf32x4(a, _mm_loadu_ps(from[8] + word), 2);
    return _mm512_insertf32x4(a, _mm_loadu_ps(from[12] + word), 3);
}

VRC_INLINE void vf_store_quads(float *const *to, size_t word, vf a)
{
    vf_store_four(to[0] + word, a);
    _mm_storeu_ps(to[4] + word, _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps(to[8] + word, _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps(to[12] + word, _mm512_extractf32x4_ps(a, 3));
}

VRC_INLINE float vf_reduce_min(vf a)
{
    a = vf_min(a, vf_from_bits(_mm512_shuffle_i32x4(vf_bits(a), vf_bits(a), _MM_SHUFFLE(1, 0, 3, 2))));
    a = vf_min(a, vf_from_bits(_mm512_shuffle_i32x4(vf_bits(a), vf_bits(a), _MM_SHUFFLE(2, 3, 0, 1))));
    a = vf_min(a, _mm512_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtss_f32(_mm512_castps512_ps128(vf_min(a, _mm512_shuffle_ps(a, a, 1))));
}

VRC_INLINE vm vm_and(vm a, vm b) { return (vm)(a & b); }
VRC_INLINE vm vm_or(vm a, vm b) { return (vm)(a | b); }
VRC_INLINE vm vm_and_not(vm a, vm b) { return (vm)(a & ~b); }
VRC_INLINE uint32_t vm_bits(vm m) { return m; }

VRC_INLINE vd vd_splat(double a) { return _mm512_set1_pd(a); }
VRC_INLINE vd vd_load(const double *from) { return _mm512_loadu_pd(from); }
VRC_INLINE vd vd_add(vd a, vd b) { return _mm512_add_pd(a, b); }
VRC_INLINE vd vd_sub(vd a, vd b) { return _mm512_sub_pd(a, b); }
VRC_INLINE vd vd_mul(vd a, vd b) { return _mm512_mul_pd(a, b); }
VRC_INLINE vd vd_div(vd a, vd b) { return _mm512_div_pd(a, b); }
VRC_INLINE vd vd_sqrt(vd a) { return _mm512_sqrt_pd(a); }
VRC_INLINE vd vd_min(vd a, vd b) { return _mm512_min_pd(a, b); }
VRC_INLINE vd vd_max(vd a, vd b) { return _mm512_max_pd(a, b); }
VRC_INLINE vd vd_abs(vd a) { return _mm512_andnot_pd(vd_splat(-0.0), a); }
VRC_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no)
{
    return _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_LT_OQ), no, yes);
}

#ifdef VRC_EMULATE_AVX512
/* SIMDe 0.7 lacks the instructions of the other branch. */
VRC_INLINE vf vf_max_abs(vf a, vf b) { return vf_max(vf_abs(a), vf_abs(b)); }

VRC_INLINE vi vi_load_bytes(const int8_t *from)
{
    int32_t wide[VRC_LANES];
    for (int i = 0; i < VRC_LANES; i++) wide[i] = from[i];
    return vi_load(wide);
}

VRC_INLINE vi vi_load_shorts(const int16_t *from)
{
    int32_t wide[VRC_LANES];
    for (int i = 0; i < VRC_LANES; i++) wide[i] = from[i];
    return vi_load(wide);
}

VRC_INLINE vd vd_load_floats(const float *from)
{
    return _mm512_setr_pd(from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]);
}

VRC_INLINE vf vf_from_doubles(vd low, vd high)
{
    double wide[VRC_LANES];
    float narrow[VRC_LANES];
    _mm512_storeu_pd(wide, low);
    _mm512_storeu_pd(wide + VRC_LANES / 2, high);
    for (int i = 0; i < VRC_LANES; i++) narrow[i] = (float)wide[i];
    return vf_load(narrow);
}
#else
VRC_INLINE vf vf_max_abs(vf a, vf b) { return _mm512_range_ps(a, b, 0xB); }
VRC_INLINE vi vi_load_bytes(const int8_t *from)
{
    return _mm512_cvtepi8_epi32(_mm_loadu_si128((const __m128i *)from));
}
VRC_INLINE vi vi_load_shorts(const int16_t *from)
{
    return _mm512_cvtepi16_epi32(_mm256_loadu_si256((const __m256i *)from));
}
VRC_INLINE vd vd_load_floats(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }

VRC_INLINE vf vf_from_doubles(vd low, vd high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high), 1);
}
#endif

#endif
