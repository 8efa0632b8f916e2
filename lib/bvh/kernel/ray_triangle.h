/* A ray against the triangles of a leaf: the sheared test in floats, with bounds on its rounding. */
#ifndef VRC_BVH_KERNEL_RAY_TRIANGLE_H
#define VRC_BVH_KERNEL_RAY_TRIANGLE_H

#include "bvh/kernel/ray_aabb.h"

/* A ray turned like the exact test's, so that z is its direction's largest axis. */
typedef struct shear_ray {
    uint32_t row[3]; /* Where in a leaf the turned x, y and z are. */
    float origin[3], direction[3];
    float sign, start; /* A corner's distance is z * sign - start. */
    float shear[2];
} shear_ray;

VRC_INLINE void make_shear_ray(const vrc_ray *ray, wide_ray r, shear_ray *s)
{
    const float *o = (const float *)ray, *d = o + 4;
    const unsigned z = vrc_lowest_bit(vm_bits(vf_less_equal(r.unit, vf_abs(r.direction))));
    const unsigned x = vrc_next_axis(z), y = vrc_next_axis(x);
    const float sign = copysignf(1, d[z]), back = -fabsf(d[z]);
    *s = (shear_ray){{3 * VRC_LANES * x, 3 * VRC_LANES * y, 3 * VRC_LANES * z},
                     {o[x], o[y], o[z]},
                     {d[x], d[y], d[z]},
                     sign,
                     o[z] * sign,
                     {d[x] / back, d[y] / back}};
}

/* A leaf's corners, where the ray is the z axis and z is distance. */
typedef struct sheared_leaf {
    vf x[3], y[3], z[3];
    vf error;  /* Twice what a coordinate can be off by. */
    vf margin; /* What a weight can be off by. */
} sheared_leaf;

/* With u = 2^-24, a coordinate is off by less than e = 8u (across + along) + origin_error, where across and
 * along are the corners' largest x or y and z. A weight, the difference of two products of them, is then off
 * by less than e (5 across + 2e). The bounds also hold for rays whose shear differs from this one's by up to
 * `fan`. */
VRC_INLINE void shear_leaf(const shear_ray *s, float origin_error, float fan, const float *leaf,
                           sheared_leaf *out)
{
    vf *x = out->x, *y = out->y, *z = out->z;
    for (size_t corner = 0; corner < 3; corner++) {
        const float *p = leaf + corner * W;
        z[corner] = vf_mul_sub(vf_load(p + s->row[2]), vf_splat(s->sign), vf_splat(s->start));
        x[corner] = vf_mul_add(z[corner], vf_splat(s->shear[0]),
                               vf_sub(vf_load(p + s->row[0]), vf_splat(s->origin[0])));
        y[corner] = vf_mul_add(z[corner], vf_splat(s->shear[1]),
                               vf_sub(vf_load(p + s->row[1]), vf_splat(s->origin[1])));
    }
    const vf along = vf_max(vf_max_abs(z[0], z[1]), vf_abs(z[2]));
    vf across = vf_max(vf_max(vf_max_abs(x[0], y[0]), vf_max_abs(x[1], y[1])), vf_max_abs(x[2], y[2]));
    if (fan > 0) across = vf_mul_add(along, vf_splat(2 * fan), vf_add(across, across));
    out->error = vf_mul_add(vf_add(across, along), vf_splat(0x1p-20f), vf_splat(2 * origin_error + FLT_MIN));
    out->margin = vf_mul_add(out->error, vf_mul_add(across, vf_splat(2.5f), out->error), vf_splat(FLT_MIN));
}

/* Each corner's weight in the point where a line crosses the triangle's plane, times their sum. */
typedef struct weights {
    vf of[3];
} weights;

VRC_INLINE weights weigh(const vf x[3], const vf y[3])
{
    return (weights){{vf_mul_sub(x[1], y[2], vf_mul(y[1], x[2])), vf_mul_sub(x[2], y[0], vf_mul(y[2], x[0])),
                      vf_mul_sub(x[0], y[1], vf_mul(y[0], x[1]))}};
}

/* Positive when the weights' signs differ, so that the line misses; negative when they agree. */
VRC_INLINE vf disagreement(weights w)
{
    const vf most = vf_max(vf_max(w.of[0], w.of[1]), w.of[2]),
             least = vf_min(vf_min(w.of[0], w.of[1]), w.of[2]);
    return vf_min(most, vf_sub(vf_splat(0), least));
}

VRC_INLINE vm may_cross(const sheared_leaf *leaf, weights w)
{
    return vf_less_equal(disagreement(w), leaf->margin);
}

/* Bounds on the distance of a crossing. They are NaN or infinite for a triangle that is seen edge on. */
typedef struct span {
    vf least, most;
} span;

/* Where the line does cross, the distance is a mean of the corners', and three wrong weights move it by less
 * than 3 margins over their sum, times twice the corners' spread. The other 2 of the 8 cover rounding. */
VRC_INLINE span crossing_span(const sheared_leaf *leaf, weights w)
{
    const vf scale = vf_div(vf_splat(1), vf_add(vf_add(w.of[0], w.of[1]), w.of[2]));
    const vf to_b = vf_sub(leaf->z[1], leaf->z[0]), to_c = vf_sub(leaf->z[2], leaf->z[0]);
    const vf distance =
        vf_mul_add(vf_mul(w.of[1], scale), to_b, vf_mul_add(vf_mul(w.of[2], scale), to_c, leaf->z[0]));
    const vf doubt = vf_mul_add(vf_mul(leaf->margin, vf_abs(scale)),
                                vf_mul(vf_max_abs(to_b, to_c), vf_splat(8)), leaf->error);
    return (span){vf_sub(distance, doubt), vf_add(distance, doubt)};
}

/* Drops the lanes whose crossing is surely outside the ray's range. */
VRC_INLINE reach keep_in_range(vm lanes, span s, vf start, vf end)
{
    const vm is_outside = vm_or(vf_less(end, s.least), vf_less(s.most, start));
    return (reach){vm_and_not(lanes, is_outside),
                   vf_select(vf_less(vf_splat(0), s.least), s.least, vf_splat(0))};
}

/* What one ray finds in a leaf. */
typedef struct leaf_look {
    sheared_leaf corners;
    weights weights;
    vm crossed;
} leaf_look;

VRC_INLINE void look_at_leaf(const shear_ray *s, float origin_error, const float *leaf, leaf_look *look)
{
    shear_leaf(s, origin_error, 0, leaf, &look->corners);
    look->weights = weigh(look->corners.x, look->corners.y);
    look->crossed = vm_and(may_cross(&look->corners, look->weights), used_lanes(leaf));
}

/* The triangles that the ray may cross within its range. */
VRC_INLINE reach candidates_of(const leaf_look *look, const slab_ray *s)
{
    return keep_in_range(look->crossed, crossing_span(&look->corners, look->weights), vf_splat(s->start),
                         vf_splat(s->end));
}

/* Whether a triangle is hit with so much to spare that the exact test could only agree. */
VRC_INLINE bool is_surely_hit(const leaf_look *look, const slab_ray *ray)
{
    const span s = crossing_span(&look->corners, look->weights);
    const vm is_inside = vf_less(vf_add(disagreement(look->weights), look->corners.margin), vf_splat(0));
    return vm_bits(vm_and(
        is_inside, vm_and(vf_less(vf_splat(ray->start), s.least), vf_less(s.most, vf_splat(ray->end)))));
}

#endif
