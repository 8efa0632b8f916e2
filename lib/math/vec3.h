/* Inline vector arithmetic for deterministic code: each sum has one fixed order. */
#ifndef VRC_MATH_VEC3_H
#define VRC_MATH_VEC3_H

#include "core/floating_point.h"
#include "math/min_max.h"

#include <math.h>
#include <vrcollide/math.h>

static inline vrc_vec3 v3(float x, float y, float z) { return (vrc_vec3){x, y, z}; }
static inline vrc_vec3 v3_add(vrc_vec3 a, vrc_vec3 b) { return v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vrc_vec3 v3_sub(vrc_vec3 a, vrc_vec3 b) { return v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vrc_vec3 v3_scale(vrc_vec3 a, float s) { return v3(a.x * s, a.y * s, a.z * s); }
static inline vrc_vec3 v3_negate(vrc_vec3 a) { return v3(-a.x, -a.y, -a.z); }
static inline vrc_vec3 v3_add_scaled(vrc_vec3 a, vrc_vec3 b, float s) { return v3_add(a, v3_scale(b, s)); }
static inline float v3_dot(vrc_vec3 a, vrc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float v3_length(vrc_vec3 a) { return sqrtf(v3_dot(a, a)); }
static inline bool v3_equal(vrc_vec3 a, vrc_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool v3_is_finite(vrc_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static inline vrc_vec3 v3_cross(vrc_vec3 a, vrc_vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Unlike fminf and fmaxf these are one instruction, and every platform agrees on -0 and NaN. */
static inline float float_clamp(float a, float low, float high) { return float_min(float_max(a, low), high); }

static inline vrc_vec3 v3_abs(vrc_vec3 a) { return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float v3_max_abs(vrc_vec3 a)
{
    return float_max(float_max(fabsf(a.x), fabsf(a.y)), fabsf(a.z));
}

static inline vrc_vec3 v3_min(vrc_vec3 a, vrc_vec3 b)
{
    return v3(float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z));
}

static inline vrc_vec3 v3_max(vrc_vec3 a, vrc_vec3 b)
{
    return v3(float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z));
}

/* Whether no coordinate is a NaN or larger than the limit. */
static inline bool v3_is_within(vrc_vec3 a, float limit)
{
    return fabsf(a.x) <= limit && fabsf(a.y) <= limit && fabsf(a.z) <= limit;
}

#endif
