/* Four lanes of WebAssembly's SIMD128. scalar.h says what each operation means. Relaxed SIMD is not used,
 * because its results depend on the processor, and not every browser has it. */
#ifndef VRC_SIMD_SIMD128_H
#define VRC_SIMD_SIMD128_H

#include "core/compiler.h"

#include <stddef.h>
#include <wasm_simd128.h>

#define VRC_LANES 4

typedef v128_t vf;
typedef v128_t vi;
typedef v128_t vm;
typedef v128_t vd;

VRC_INLINE vf vf_splat(float a) { return wasm_f32x4_splat(a); }
VRC_INLINE vf vf_load(const float *from) { return wasm_v128_load(from); }
VRC_INLINE void vf_store(float *to, vf a) { wasm_v128_store(to, a); }
VRC_INLINE vf vf_add(vf a, vf b) { return wasm_f32x4_add(a, b); }
VRC_INLINE vf vf_sub(vf a, vf b) { return wasm_f32x4_sub(a, b); }
VRC_INLINE vf vf_mul(vf a, vf b) { return wasm_f32x4_mul(a, b); }
VRC_INLINE vf vf_div(vf a, vf b) { return wasm_f32x4_div(a, b); }
VRC_INLINE vf vf_sqrt(vf a) { return wasm_f32x4_sqrt(a); }
/* On x86, pmin and pmax are one instruction each, where min and max need about eight to propagate NaN. With
 * the operands swapped, they choose as scalar.h does. */
VRC_INLINE vf vf_min(vf a, vf b) { return wasm_f32x4_pmin(b, a); }
VRC_INLINE vf vf_max(vf a, vf b) { return wasm_f32x4_pmax(b, a); }
VRC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
VRC_INLINE vf vf_mul_sub(vf a, vf b, vf c) { return vf_sub(vf_mul(a, b), c); }
VRC_INLINE vf vf_abs(vf a) { return wasm_f32x4_abs(a); }
VRC_INLINE vf vf_max_abs(vf a, vf b) { return vf_max(vf_abs(a), vf_abs(b)); }
VRC_INLINE vm vf_less(vf a, vf b) { return wasm_f32x4_lt(a, b); }
VRC_INLINE vm vf_less_equal(vf a, vf b) { return wasm_f32x4_le(a, b); }
VRC_INLINE vf vf_select(vm m, vf yes, vf no) { return wasm_v128_bitselect(yes, no, m); }
VRC_INLINE vi vf_truncate(vf a) { return wasm_i32x4_trunc_sat_f32x4(a); }
VRC_INLINE vf vf_set_three(float x, float y, float z) { return wasm_f32x4_make(x, y, z, z); }
VRC_INLINE void vf_store_four(float *to, vf a) { vf_store(to, a); }
VRC_INLINE vf vf_rotate_xyz(vf a) { return wasm_i32x4_shuffle(a, a, 1, 2, 0, 1); }
VRC_INLINE vi vf_bits(vf a) { return a; }

VRC_INLINE vi vi_splat(int32_t a) { return wasm_i32x4_splat(a); }
VRC_INLINE vi vi_load(const int32_t *from) { return wasm_v128_load(from); }
VRC_INLINE vi vi_load_bytes(const int8_t *from)
{
    return wasm_i32x4_extend_low_i16x8(wasm_i16x8_load8x8(from));
}
VRC_INLINE vi vi_load_shorts(const int16_t *from) { return wasm_i32x4_load16x4(from); }
VRC_INLINE void vi_store(int32_t *to, vi a) { wasm_v128_store(to, a); }
VRC_INLINE vi vi_and(vi a, vi b) { return wasm_v128_and(a, b); }
VRC_INLINE vi vi_or(vi a, vi b) { return wasm_v128_or(a, b); }
VRC_INLINE vm vi_less(vi a, vi b) { return wasm_i32x4_lt(a, b); }
VRC_INLINE vi vi_select(vm m, vi yes, vi no) { return wasm_v128_bitselect(yes, no, m); }
VRC_INLINE int32_t vi_first(vi a) { return wasm_i32x4_extract_lane(a, 0); }

VRC_INLINE vi vi_reduce_min(vi a)
{
    a = wasm_i32x4_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_i32x4_min(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
}

VRC_INLINE vf vf_from_bits(vi a) { return a; }
VRC_INLINE vf vf_min_distance(vf a, vf b) { return wasm_i32x4_min(a, b); }
VRC_INLINE vf vf_max_distance(vf a, vf b) { return wasm_i32x4_max(a, b); }
VRC_INLINE vi vi_add(vi a, vi b) { return wasm_i32x4_add(a, b); }
VRC_INLINE vf vf_zip_low(vf a, vf b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
VRC_INLINE vf vf_zip_high(vf a, vf b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
VRC_INLINE vf vf_load_quads(const float *const *from, size_t word) { return vf_load(from[0] + word); }
VRC_INLINE void vf_store_quads(float *const *to, size_t word, vf a) { vf_store(to[0] + word, a); }

VRC_INLINE float vf_reduce_min(vf a)
{
    a = vf_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_extract_lane(vf_min(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2)), 0);
}

VRC_INLINE vm vm_and(vm a, vm b) { return wasm_v128_and(a, b); }
VRC_INLINE vm vm_or(vm a, vm b) { return wasm_v128_or(a, b); }
VRC_INLINE vm vm_and_not(vm a, vm b) { return wasm_v128_andnot(a, b); }
VRC_INLINE uint32_t vm_bits(vm m) { return (uint32_t)wasm_i32x4_bitmask(m); }

VRC_INLINE vd vd_splat(double a) { return wasm_f64x2_splat(a); }
VRC_INLINE vd vd_load(const double *from) { return wasm_v128_load(from); }
VRC_INLINE vd vd_add(vd a, vd b) { return wasm_f64x2_add(a, b); }
VRC_INLINE vd vd_sub(vd a, vd b) { return wasm_f64x2_sub(a, b); }
VRC_INLINE vd vd_mul(vd a, vd b) { return wasm_f64x2_mul(a, b); }
VRC_INLINE vd vd_div(vd a, vd b) { return wasm_f64x2_div(a, b); }
VRC_INLINE vd vd_sqrt(vd a) { return wasm_f64x2_sqrt(a); }
VRC_INLINE vd vd_min(vd a, vd b) { return wasm_f64x2_pmin(b, a); }
VRC_INLINE vd vd_max(vd a, vd b) { return wasm_f64x2_pmax(b, a); }
VRC_INLINE vd vd_abs(vd a) { return wasm_f64x2_abs(a); }
VRC_INLINE vd vd_load_floats(const float *from)
{
    return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
}
VRC_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no)
{
    return wasm_v128_bitselect(yes, no, wasm_f64x2_lt(a, b));
}

VRC_INLINE vf vf_from_doubles(vd low, vd high)
{
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}

#endif
