/* The slab test of a ray against the AABBs of a node. */
#ifndef VRC_BVH_KERNEL_RAY_AABB_H
#define VRC_BVH_KERNEL_RAY_AABB_H

#include "bvh/kernel/traverse.h"
#include "shape/triangle_ray.h"

/* A ray's origin and direction, each in the first three lanes of a vector. */
typedef struct simd_ray {
    vf origin, direction;
    vf origin_max_abs, unit; /* The largest magnitude in the origin, and in the direction. */
} simd_ray;

/* A ray prepared for the slab test. Distance is measured along the direction's dominant axis, so that no
 * product overflows or underflows for any length of direction. The fourth floats are padding. */
typedef struct slab_ray {
    float slope[4];                      /* Distance for each unit along an axis. */
    float near_offset[4], far_offset[4]; /* The distance of the plane through zero, with the margin. */
    uint32_t near_row[3];                /* The offset in a node of each axis's near planes. */
    float unit;                          /* Distance for each unit of t. */
    float start, end;
} slab_ray;

enum { THREE_AXES = 7 };

VRC_INLINE vf largest_of_three(vf a)
{
    a = vf_abs(a);
    return vf_max(vf_max(a, vf_rotate_xyz(a)), vf_rotate_xyz(vf_rotate_xyz(a)));
}

VRC_INLINE simd_ray load_ray(const vrc_ray *ray)
{
    /* One wide load would stall on a ray that the caller has just written float by float. */
    const vf origin = vf_set_three(ray->origin.x, ray->origin.y, ray->origin.z);
    const vf direction = vf_set_three(ray->direction.x, ray->direction.y, ray->direction.z);
    return (simd_ray){origin, direction, largest_of_three(origin), largest_of_three(direction)};
}

/* The SIMD form of vrc_ray_is_valid. */
VRC_INLINE bool is_valid(const vrc_ray *ray, simd_ray r)
{
    const vm is_finite = vm_and(vf_less_equal(vf_abs(r.origin), vf_splat(VRC_MAX_COORDINATE)),
                                vf_less_equal(vf_abs(r.direction), vf_splat(FLT_MAX)));
    return (vm_bits(vm_and(is_finite, vf_less(vf_splat(0), r.unit))) & THREE_AXES) == THREE_AXES &&
           ray->t_min <= ray->t_max;
}

/* Returns a bit for each axis on which the direction's sign bit is set. */
VRC_INLINE uint32_t negative_axes(simd_ray r) { return vm_bits(vi_less(vf_bits(r.direction), vi_splat(0))); }

VRC_INLINE void set_range(const vrc_ray *ray, simd_ray r, slab_ray *s)
{
    float units[4];
    vf_store_four(units, r.unit);
    s->unit = units[0];
    s->start = vrc_ray_start(ray) * s->unit;
    s->end = vrc_ray_end(ray) * s->unit;
}

VRC_INLINE void make_slab_ray(const vrc_ray *ray, simd_ray r, slab_ray *s)
{
    /* A finite slope avoids NaN, and 2^60 times the largest coordinate still fits a float. The clamp changes
     * the ray's direction by far less than the margin. */
    const vf slope = vf_min(vf_max(vf_div(r.unit, r.direction), vf_splat(-0x1p60f)), vf_splat(0x1p60f));
    const vf margin = vf_mul(vf_abs(slope), vf_mul(r.origin_max_abs, vf_splat(VRC_AABB_MARGIN)));
    vf_store_four(s->slope, slope);
    vf_store_four(s->near_offset, vf_mul_add(r.origin, slope, margin));
    vf_store_four(s->far_offset, vf_mul_sub(r.origin, slope, margin));
    const uint32_t negative = negative_axes(r);
    for (unsigned axis = 0; axis < 3; axis++)
        s->near_row[axis] = (2 * axis + (negative >> axis & 1)) * VRC_LANES;
    set_range(ray, r, s);
}

VRC_INLINE vf plane_distance(const float *planes, float slope, float offset)
{
    return vf_mul_sub(vf_load(planes), vf_splat(slope), vf_splat(offset));
}

/* The distance at which the ray enters each AABB. */
VRC_INLINE vf slab_entry(const slab_ray *s, const float *node)
{
    vf in[3];
    for (unsigned axis = 0; axis < 3; axis++)
        in[axis] = plane_distance(node + s->near_row[axis], s->slope[axis], s->near_offset[axis]);
    return vf_max(vf_max(in[0], in[1]), vf_max(in[2], vf_splat(s->start)));
}

VRC_INLINE vf slab_exit(const slab_ray *s, const float *node)
{
    vf out[3];
    for (unsigned axis = 0; axis < 3; axis++)
        out[axis] =
            plane_distance(node + (s->near_row[axis] ^ VRC_LANES), s->slope[axis], s->far_offset[axis]);
    return vf_min(vf_min(out[0], out[1]), vf_min(out[2], vf_splat(s->end)));
}

VRC_INLINE lane_hits ray_node_test(const void *query, const float *node)
{
    const vf enter = slab_entry(query, node);
    return (lane_hits){vf_less_equal(enter, slab_exit(query, node)), enter};
}

#endif
