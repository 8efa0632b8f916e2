/* Four lanes of aarch64's NEON. scalar.h says what each operation means. */
#ifndef VRC_SIMD_NEON_H
#define VRC_SIMD_NEON_H

#include "core/compiler.h"

#include <arm_neon.h>
#include <stddef.h>

#define VRC_LANES 4

typedef float32x4_t vf;
typedef int32x4_t vi;
typedef uint32x4_t vm;
typedef float64x2_t vd;

VRC_INLINE vf vf_splat(float a) { return vdupq_n_f32(a); }
VRC_INLINE vf vf_load(const float *from) { return vld1q_f32(from); }
VRC_INLINE void vf_store(float *to, vf a) { vst1q_f32(to, a); }
VRC_INLINE vf vf_add(vf a, vf b) { return vaddq_f32(a, b); }
VRC_INLINE vf vf_sub(vf a, vf b) { return vsubq_f32(a, b); }
VRC_INLINE vf vf_mul(vf a, vf b) { return vmulq_f32(a, b); }
VRC_INLINE vf vf_div(vf a, vf b) { return vdivq_f32(a, b); }
VRC_INLINE vf vf_sqrt(vf a) { return vsqrtq_f32(a); }
VRC_INLINE vf vf_min(vf a, vf b) { return vminq_f32(a, b); }
VRC_INLINE vf vf_max(vf a, vf b) { return vmaxq_f32(a, b); }
VRC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vfmaq_f32(c, a, b); }
VRC_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return vfmaq_f32(vnegq_f32(c), a, b); }
VRC_INLINE vf vf_abs(vf a) { return vabsq_f32(a); }
VRC_INLINE vf vf_max_abs(vf a, vf b) { return vf_max(vf_abs(a), vf_abs(b)); }
VRC_INLINE vm vf_less(vf a, vf b) { return vcltq_f32(a, b); }
VRC_INLINE vm vf_less_equal(vf a, vf b) { return vcleq_f32(a, b); }
VRC_INLINE vf vf_select(vm m, vf yes, vf no) { return vbslq_f32(m, yes, no); }
VRC_INLINE vi vf_truncate(vf a) { return vcvtq_s32_f32(a); }
VRC_INLINE vf vf_set_three(float x, float y, float z)
{
    return vsetq_lane_f32(x, vsetq_lane_f32(y, vf_splat(z), 1), 0);
}
VRC_INLINE void vf_store_four(float *to, vf a) { vf_store(to, a); }
VRC_INLINE vf vf_rotate_xyz(vf a) { return vcopyq_laneq_f32(vextq_f32(a, a, 1), 2, a, 0); }
VRC_INLINE vi vf_bits(vf a) { return vreinterpretq_s32_f32(a); }

VRC_INLINE vi vi_splat(int32_t a) { return vdupq_n_s32(a); }
VRC_INLINE vi vi_load(const int32_t *from) { return vld1q_s32(from); }
VRC_INLINE vi vi_load_bytes(const int8_t *from) { return vmovl_s16(vget_low_s16(vmovl_s8(vld1_s8(from)))); }
VRC_INLINE vi vi_load_shorts(const int16_t *from) { return vmovl_s16(vld1_s16(from)); }
VRC_INLINE void vi_store(int32_t *to, vi a) { vst1q_s32(to, a); }
VRC_INLINE vi vi_and(vi a, vi b) { return vandq_s32(a, b); }
VRC_INLINE vi vi_or(vi a, vi b) { return vorrq_s32(a, b); }
VRC_INLINE vm vi_less(vi a, vi b) { return vcltq_s32(a, b); }
VRC_INLINE vi vi_select(vm m, vi yes, vi no) { return vbslq_s32(m, yes, no); }
VRC_INLINE int32_t vi_first(vi a) { return vgetq_lane_s32(a, 0); }
VRC_INLINE vi vi_reduce_min(vi a) { return vdupq_n_s32(vminvq_s32(a)); }

VRC_INLINE vf vf_from_bits(vi a) { return vreinterpretq_f32_s32(a); }
VRC_INLINE vf vf_min_distance(vf a, vf b) { return vf_min(a, b); }
VRC_INLINE vf vf_max_distance(vf a, vf b) { return vf_max(a, b); }
VRC_INLINE vi vi_add(vi a, vi b) { return vaddq_s32(a, b); }
VRC_INLINE vf vf_zip_low(vf a, vf b) { return vzip1q_f32(a, b); }
VRC_INLINE vf vf_zip_high(vf a, vf b) { return vzip2q_f32(a, b); }
VRC_INLINE vf vf_load_quads(const float *const *from, size_t word) { return vf_load(from[0] + word); }
VRC_INLINE void vf_store_quads(float *const *to, size_t word, vf a) { vf_store(to[0] + word, a); }
VRC_INLINE float vf_reduce_min(vf a) { return vminvq_f32(a); }

VRC_INLINE vm vm_and(vm a, vm b) { return vandq_u32(a, b); }
VRC_INLINE vm vm_or(vm a, vm b) { return vorrq_u32(a, b); }
VRC_INLINE vm vm_and_not(vm a, vm b) { return vbicq_u32(a, b); }

VRC_INLINE uint32_t vm_bits(vm m)
{
    static const uint32_t bits[VRC_LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m, vld1q_u32(bits)));
}

VRC_INLINE vd vd_splat(double a) { return vdupq_n_f64(a); }
VRC_INLINE vd vd_load(const double *from) { return vld1q_f64(from); }
VRC_INLINE vd vd_add(vd a, vd b) { return vaddq_f64(a, b); }
VRC_INLINE vd vd_sub(vd a, vd b) { return vsubq_f64(a, b); }
VRC_INLINE vd vd_mul(vd a, vd b) { return vmulq_f64(a, b); }
VRC_INLINE vd vd_div(vd a, vd b) { return vdivq_f64(a, b); }
VRC_INLINE vd vd_sqrt(vd a) { return vsqrtq_f64(a); }
VRC_INLINE vd vd_min(vd a, vd b) { return vminq_f64(a, b); }
VRC_INLINE vd vd_max(vd a, vd b) { return vmaxq_f64(a, b); }
VRC_INLINE vd vd_abs(vd a) { return vabsq_f64(a); }
VRC_INLINE vd vd_load_floats(const float *from) { return vcvt_f64_f32(vld1_f32(from)); }
VRC_INLINE vf vf_from_doubles(vd low, vd high) { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }
VRC_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no) { return vbslq_f64(vcltq_f64(a, b), yes, no); }

#endif
