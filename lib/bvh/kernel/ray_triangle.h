/* A ray against the triangles of a leaf: the watertight sheared test in floats, with error bounds. */
#ifndef VRC_BVH_KERNEL_RAY_TRIANGLE_H
#define VRC_BVH_KERNEL_RAY_TRIANGLE_H

#include "bvh/kernel/ray_aabb.h"

/* A ray with its axes permuted as in the exact test, so that z is the direction's dominant axis. */
typedef struct shear_ray {
    uint32_t row[3]; /* The offsets in a leaf of the permuted x, y and z. */
    float origin[3], direction[3];
    float sign, start; /* A corner's distance is z * sign - start. */
    float shear[2];
} shear_ray;

VRC_INLINE void make_shear_ray(const vrc_ray *ray, simd_ray r, shear_ray *s)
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

/* A leaf's corners in ray space, where the ray is the z axis and z is distance. */
typedef struct sheared_leaf {
    vf x[3], y[3], z[3];
    vf error;  /* Twice the error bound of a coordinate. */
    vf margin; /* The error bound of an edge function. */
} sheared_leaf;

/* Times the largest coordinate of an origin that was rounded to floats, this bounds the effect of that
 * rounding on a sheared coordinate: u from x or y, and 1.25u from z. */
#define ORIGIN_ERROR 0x1p-22f

/* The bounds hold for every ray from this origin whose shear is within d = max_shear_delta of this ray's.
 * They need d <= 1/8, and no shear above s = 1.25. Let u = 2^-24. Let Z (`along`) be the corners' largest
 * |z|, and A (`across`) their largest |x| or |y| plus dZ, which bounds those coordinates for every such ray.
 *
 * A coordinate x = (corner - origin) + z * shear has these errors:
 *   - u(A + sZ) from the difference, usZ from z, usZ from the product and uA from the sum;
 *   - 3usZ from the shear, which is a rounded quotient of a direction that may itself be rounded;
 *   - 2udZ from another ray's offset in shear and its product with z.
 * Their sum is below c = 2uA + 7.8uZ + origin_error, and so below e = 8u(A + Z) + origin_error.
 *
 * An edge function is a difference of two products, so those errors change it by 4Ac + 2c^2 at most. Its own
 * rounding adds 4uA^2. A packet gets it as w + a * by_x + b * by_y, with |a| and |b| at most d. With
 * B = A - dZ, the roundings are then 4uB^2 in w, 8udZB in by_x and by_y, 4udZB in the two products and
 * 2u(2B^2 + 4dZB) in the two sums. That is below 20uA^2. So the whole error is below
 * 32uA(A + Z) + 4A * origin_error + 2c^2, and the margin e(5A + 2e) exceeds it. */
VRC_INLINE void shear_leaf(const shear_ray *s, float origin_error, float max_shear_delta, const float *leaf,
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
    const vf along = vf_max_distance(vf_max_abs(z[0], z[1]), vf_abs(z[2]));
    vf across = vf_max_distance(vf_max_distance(vf_max_abs(x[0], y[0]), vf_max_abs(x[1], y[1])),
                                vf_max_abs(x[2], y[2]));
    if (max_shear_delta > 0) across = vf_mul_add(along, vf_splat(max_shear_delta), across);
    out->error = vf_mul_add(vf_add(across, along), vf_splat(0x1p-20f), vf_splat(2 * origin_error + FLT_MIN));
    out->margin = vf_mul_add(out->error, vf_mul_add(across, vf_splat(2.5f), out->error), vf_splat(FLT_MIN));
}

/* Unnormalised barycentric coordinates of the point where a line intersects the triangle's plane. */
typedef struct barycentrics {
    vf of[3];
} barycentrics;

VRC_INLINE barycentrics edge_functions(const vf x[3], const vf y[3])
{
    return (barycentrics){{vf_mul_sub(x[1], y[2], vf_mul(y[1], x[2])),
                           vf_mul_sub(x[2], y[0], vf_mul(y[2], x[0])),
                           vf_mul_sub(x[0], y[1], vf_mul(y[0], x[1]))}};
}

/* Positive if the signs differ, which means that the line misses the triangle. Negative if they agree. */
VRC_INLINE vf sign_mismatch(barycentrics w)
{
    const vf max = vf_max(vf_max(w.of[0], w.of[1]), w.of[2]), min = vf_min(vf_min(w.of[0], w.of[1]), w.of[2]);
    return vf_min(max, vf_sub(vf_splat(0), min));
}

VRC_INLINE vm may_intersect(const sheared_leaf *leaf, barycentrics w)
{
    return vf_less_equal(sign_mismatch(w), leaf->margin);
}

/* Bounds on the hit distance. They are NaN or infinite for a triangle that is parallel to the ray. */
typedef struct interval {
    vf min, max;
} interval;

/* If the line hits, the distance is the barycentric mean of the corners' z. The errors of the three edge
 * functions change it by less than 3 * margin / sum, times twice the corners' spread in z. That gives a
 * factor of 6. The factor 8 also covers the rounding here. */
VRC_INLINE interval hit_interval(const sheared_leaf *leaf, barycentrics w)
{
    const vf scale = vf_div(vf_splat(1), vf_add(vf_add(w.of[0], w.of[1]), w.of[2]));
    const vf to_b = vf_sub(leaf->z[1], leaf->z[0]), to_c = vf_sub(leaf->z[2], leaf->z[0]);
    const vf distance =
        vf_mul_add(vf_mul(w.of[1], scale), to_b, vf_mul_add(vf_mul(w.of[2], scale), to_c, leaf->z[0]));
    const vf error_bound = vf_mul_add(vf_mul(leaf->margin, vf_abs(scale)),
                                      vf_mul(vf_max_abs(to_b, to_c), vf_splat(8)), leaf->error);
    return (interval){vf_sub(distance, error_bound), vf_add(distance, error_bound)};
}

/* Culls the lanes whose hit is certainly outside the ray's range. */
VRC_INLINE lane_hits keep_in_range(vm lanes, interval s, vf start, vf end)
{
    const vm is_outside = vm_or(vf_less(end, s.min), vf_less(s.max, start));
    return (lane_hits){vm_and_not(lanes, is_outside),
                       vf_select(vf_less(vf_splat(0), s.min), s.min, vf_splat(0))};
}

/* The result of testing one ray against a leaf. */
typedef struct leaf_test {
    sheared_leaf corners;
    barycentrics barycentrics;
    vm may_hit;
} leaf_test;

VRC_INLINE void test_leaf(const shear_ray *s, float origin_error, const float *leaf, leaf_test *test)
{
    shear_leaf(s, origin_error, 0, leaf, &test->corners);
    test->barycentrics = edge_functions(test->corners.x, test->corners.y);
    test->may_hit = vm_and(may_intersect(&test->corners, test->barycentrics), used_lanes(leaf));
}

/* The triangles that the ray may hit within its range. */
VRC_INLINE lane_hits candidates_of(const leaf_test *test, const slab_ray *s)
{
    return keep_in_range(test->may_hit, hit_interval(&test->corners, test->barycentrics), vf_splat(s->start),
                         vf_splat(s->end));
}

/* The triangles that the line crosses by more than the error bounds, and certainly after `start`. The exact
 * test accepts them. The upper bound exceeds the distance by over 8uZ, so a ray that is cut there keeps every
 * hit whose rounded t ties with this one. */
VRC_INLINE vm certain_hits(const sheared_leaf *leaf, barycentrics w, interval s, vf start)
{
    return vm_and(vf_less(vf_add(sign_mismatch(w), leaf->margin), vf_splat(0)), vf_less(start, s.min));
}

/* Of certain hits, those on a back face. `sign` is the shear_ray's. */
VRC_INLINE vm back_faces(barycentrics w, float sign)
{
    return vf_less(vf_splat(0), vf_mul(w.of[0], vf_splat(sign)));
}

/* Whether a triangle is certainly hit within the ray's range, so that the exact test is not needed. */
VRC_INLINE bool has_certain_hit(const leaf_test *test, const slab_ray *ray)
{
    const interval s = hit_interval(&test->corners, test->barycentrics);
    const vm certain = certain_hits(&test->corners, test->barycentrics, s, vf_splat(ray->start));
    return vm_bits(vm_and(vm_and(certain, test->may_hit), vf_less(s.max, vf_splat(ray->end))));
}

#endif
