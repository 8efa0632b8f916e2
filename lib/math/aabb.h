/* Inline arithmetic on axis-aligned bounding boxes. */
#ifndef VRC_MATH_AABB_H
#define VRC_MATH_AABB_H

#include "core/compiler.h"
#include "math/dvec3.h"
#include "math/vec3.h"

VRC_INLINE vrc_aabb aabb_empty(void)
{
    return (vrc_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

VRC_INLINE bool aabb_is_empty(vrc_aabb box)
{
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

VRC_INLINE vrc_aabb aabb_union(vrc_aabb a, vrc_aabb b)
{
    return (vrc_aabb){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

VRC_INLINE vrc_aabb aabb_intersection(vrc_aabb a, vrc_aabb b)
{
    return (vrc_aabb){v3_max(a.min, b.min), v3_min(a.max, b.max)};
}

VRC_INLINE bool aabb_overlaps(vrc_aabb a, vrc_aabb b) { return !aabb_is_empty(aabb_intersection(a, b)); }

VRC_INLINE bool aabb_contains(vrc_aabb outer, vrc_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

VRC_INLINE double aabb_half_area(vrc_aabb box)
{
    const vrc_vec3 side = v3_sub(box.max, box.min);
    return (double)side.x * (side.y + side.z) + (double)side.y * side.z;
}

VRC_INLINE float aabb_max_abs(vrc_aabb box) { return float_max(v3_max_abs(box.min), v3_max_abs(box.max)); }

VRC_INLINE vrc_aabb aabb_expanded(vrc_aabb box, float by)
{
    return (vrc_aabb){v3_sub(box.min, v3(by, by, by)), v3_add(box.max, v3(by, by, by))};
}

/* A float AABB that contains the exact one despite rounding. */
static inline vrc_aabb aabb_around(dvec3 center, dvec3 half)
{
    const dvec3 extent = d3_add_scaled(half, d3_add(d3_abs(center), half), FLT_EPSILON);
    return (vrc_aabb){d3_round(d3_sub(center, extent)), d3_round(d3_add(center, extent))};
}

/* An AABB in double precision. */
typedef struct daabb {
    dvec3 low, high;
} daabb;

static inline bool daabb_overlaps(const daabb *a, const daabb *b)
{
    return a->low.z <= b->high.z && b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y &&
           a->low.x <= b->high.x && b->low.x <= a->high.x;
}

#endif
