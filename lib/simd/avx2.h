/* Eight lanes of AVX2 and FMA. scalar.h says what each operation means. */
#ifndef VRC_SIMD_AVX2_H
#define VRC_SIMD_AVX2_H

#include "core/compiler.h"

#include <immintrin.h>

#define VRC_LANES 8

typedef __m256 vf;
typedef __m256i vi;
typedef __m256 vm;
typedef __m256d vd;

VRC_INLINE vf vf_splat(float a) { return _mm256_set1_ps(a); }
VRC_INLINE vf vf_load(const float *from) { return _mm256_loadu_ps(from); }
VRC_INLINE void vf_store(float *to, vf a) { _mm256_storeu_ps(to, a); }
VRC_INLINE vf vf_add(vf a, vf b) { return _mm256_add_ps(a, b); }
VRC_INLINE vf vf_sub(vf a, vf b) { return _mm256_sub_ps(a, b); }
VRC_INLINE vf vf_mul(vf a, vf b) { return _mm256_mul_ps(a, b); }
VRC_INLINE vf vf_div(vf a, vf b) { return _mm256_div_ps(a, b); }
VRC_INLINE vf vf_sqrt(vf a) { return _mm256_sqrt_ps(a); }
VRC_INLINE vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
VRC_INLINE vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }
VRC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return _mm256_fmadd_ps(a, b, c); }
VRC_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return _mm256_fmsub_ps(a, b, c); }
VRC_INLINE vf vf_abs(vf a) { return _mm256_andnot_ps(vf_splat(-0.0f), a); }

VRC_INLINE vm vf_less(vf a, vf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
VRC_INLINE vm vf_less_equal(vf a, vf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
VRC_INLINE vf vf_select(vm m, vf yes, vf no) { return _mm256_blendv_ps(no, yes, m); }
VRC_INLINE vf vf_set_three(float x, float y, float z)
{
    return _mm256_set_m128(_mm_setzero_ps(), _mm_setr_ps(x, y, z, 0));
}
VRC_INLINE void vf_store_four(float *to, vf a) { _mm_storeu_ps(to, _mm256_castps256_ps128(a)); }
VRC_INLINE vf vf_rotate_xyz(vf a) { return _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 2, 1)); }
VRC_INLINE vi vf_bits(vf a) { return _mm256_castps_si256(a); }

VRC_INLINE vi vi_splat(int32_t a) { return _mm256_set1_epi32(a); }
VRC_INLINE vi vi_load(const int32_t *from) { return _mm256_loadu_si256((const vi *)from); }
VRC_INLINE vi vi_load_bytes(const int8_t *from)
{
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)from));
}
VRC_INLINE vi vi_load_shorts(const int16_t *from)
{
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from));
}
VRC_INLINE void vi_store(int32_t *to, vi a) { _mm256_storeu_si256((vi *)to, a); }
VRC_INLINE vi vi_and(vi a, vi b) { return _mm256_and_si256(a, b); }
VRC_INLINE vi vi_or(vi a, vi b) { return _mm256_or_si256(a, b); }
VRC_INLINE vm vi_less(vi a, vi b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }
VRC_INLINE vi vi_select(vm m, vi yes, vi no) { return _mm256_blendv_epi8(no, yes, vf_bits(m)); }
VRC_INLINE int32_t vi_first(vi a) { return _mm_cvtsi128_si32(_mm256_castsi256_si128(a)); }

VRC_INLINE vi vi_reduce_min(vi a)
{
    a = _mm256_min_epi32(a, _mm256_permute2x128_si256(a, a, 1));
    a = _mm256_min_epi32(a, _mm256_shuffle_epi32(a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_min_epi32(a, _mm256_shuffle_epi32(a, _MM_SHUFFLE(2, 3, 0, 1)));
}

VRC_INLINE vf vf_from_bits(vi a) { return _mm256_castsi256_ps(a); }
VRC_INLINE vf vf_min_distance(vf a, vf b) { return vf_from_bits(_mm256_min_epi32(vf_bits(a), vf_bits(b))); }
VRC_INLINE vf vf_max_distance(vf a, vf b) { return vf_from_bits(_mm256_max_epi32(vf_bits(a), vf_bits(b))); }
VRC_INLINE vf vf_max_abs(vf a, vf b) { return vf_max_distance(vf_abs(a), vf_abs(b)); }
VRC_INLINE vi vi_add(vi a, vi b) { return _mm256_add_epi32(a, b); }
VRC_INLINE vf vf_zip_low(vf a, vf b) { return _mm256_unpacklo_ps(a, b); }
VRC_INLINE vf vf_zip_high(vf a, vf b) { return _mm256_unpackhi_ps(a, b); }

VRC_INLINE vf vf_load_quads(const float *const *from, size_t word)
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from[0] + word)),
                                _mm_loadu_ps(from[4] + word), 1);
}

VRC_INLINE void vf_store_quads(float *const *to, size_t word, vf a)
{
    vf_store_four(to[0] + word, a);
    _mm_storeu_ps(to[4] + word, _mm256_extractf128_ps(a, 1));
}

VRC_INLINE float vf_reduce_min(vf a)
{
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    four = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ps(four, _mm_movehdup_ps(four)));
}

VRC_INLINE vm vm_and(vm a, vm b) { return _mm256_and_ps(a, b); }
VRC_INLINE vm vm_or(vm a, vm b) { return _mm256_or_ps(a, b); }
VRC_INLINE vm vm_and_not(vm a, vm b) { return _mm256_andnot_ps(b, a); }
VRC_INLINE uint32_t vm_bits(vm m) { return (uint32_t)_mm256_movemask_ps(m); }

VRC_INLINE vd vd_splat(double a) { return _mm256_set1_pd(a); }
VRC_INLINE vd vd_load(const double *from) { return _mm256_loadu_pd(from); }
VRC_INLINE vd vd_add(vd a, vd b) { return _mm256_add_pd(a, b); }
VRC_INLINE vd vd_sub(vd a, vd b) { return _mm256_sub_pd(a, b); }
VRC_INLINE vd vd_mul(vd a, vd b) { return _mm256_mul_pd(a, b); }
VRC_INLINE vd vd_div(vd a, vd b) { return _mm256_div_pd(a, b); }
VRC_INLINE vd vd_sqrt(vd a) { return _mm256_sqrt_pd(a); }
VRC_INLINE vd vd_min(vd a, vd b) { return _mm256_min_pd(a, b); }
VRC_INLINE vd vd_max(vd a, vd b) { return _mm256_max_pd(a, b); }
VRC_INLINE vd vd_abs(vd a) { return _mm256_andnot_pd(vd_splat(-0.0), a); }
VRC_INLINE vd vd_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
VRC_INLINE vf vf_from_doubles(vd low, vd high)
{
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}
VRC_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no)
{
    return _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_LT_OQ));
}

#endif
