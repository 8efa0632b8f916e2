/* The ray-triangle test. Every raycast uses it as its narrow phase, so all kernels give bit-identical
 * results.
 *
 * It is the test of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013), in double
 * precision. Each corner is sheared so that the ray becomes the z axis. A shared corner gets the same result
 * in every triangle, so two neighbours agree on which side of their edge the ray passes. We multiply by the
 * direction where the paper divides, so a ray aimed exactly at a corner hits it. */
#ifndef VRC_SHAPE_TRIANGLE_RAY_H
#define VRC_SHAPE_TRIANGLE_RAY_H

#include "core/compiler.h"
#include "math/dvec3.h"
#include "math/vec3.h"

#include <float.h>
#include <vrcollide/shape.h>

/* A ray whose axes are permuted cyclically so that z is the direction's largest component. */
typedef struct vrc_permuted_ray {
    unsigned x, y, z; /* Which of the original axes each is. */
    dvec3 origin, direction;
} vrc_permuted_ray;

/* Where a ray's line passes through a triangle. */
typedef struct vrc_ray_intersection {
    double t, u, v;
    bool back_face;
} vrc_ray_intersection;

VRC_INLINE bool vrc_ray_is_valid(const vrc_ray *ray)
{
    return v3_is_within(ray->origin, VRC_MAX_COORDINATE) && v3_is_within(ray->direction, FLT_MAX) &&
           v3_max_abs(ray->direction) > 0 && ray->t_min <= ray->t_max;
}

/* Without branches, which incoherent rays would mispredict. */
VRC_INLINE unsigned vrc_largest_axis(double x, double y, double z)
{
    const unsigned y_wins = fabs(y) > fabs(x), z_wins = fabs(z) > double_max(fabs(x), fabs(y));
    return (y_wins & ~z_wins) | z_wins << 1;
}

VRC_INLINE unsigned vrc_next_axis(unsigned axis) { return (1u << axis) & 3; }

VRC_INLINE vrc_permuted_ray vrc_permute_ray(dvec3 origin, dvec3 direction)
{
    const double o[3] = {origin.x, origin.y, origin.z}, d[3] = {direction.x, direction.y, direction.z};
    const unsigned z = vrc_largest_axis(d[0], d[1], d[2]), x = vrc_next_axis(z), y = vrc_next_axis(x);
    return (vrc_permuted_ray){x, y, z, d3(o[x], o[y], o[z]), d3(d[x], d[y], d[z])};
}

VRC_INLINE dvec3 vrc_shear_corner(const vrc_permuted_ray *ray, dvec3 permuted_corner)
{
    const dvec3 p = d3_sub(permuted_corner, ray->origin), d = ray->direction;
    return d3(p.x * d.z - p.z * d.x, p.y * d.z - p.z * d.y, p.z);
}

/* a * b - c * d, accurate to the last few bits even under cancellation. */
double vrc_product_difference(double a, double b, double c, double d);

/* The corners are already permuted. A ray in the triangle's plane misses it. */
VRC_INLINE bool vrc_intersect_permuted(const vrc_permuted_ray *ray, dvec3 a, dvec3 b, dvec3 c,
                                       vrc_ray_intersection *intersection)
{
    a = vrc_shear_corner(ray, a);
    b = vrc_shear_corner(ray, b);
    c = vrc_shear_corner(ray, c);

    /* Rounding is monotonic, so each edge function has its true sign or is zero. */
    const double bc = b.x * c.y, ca = c.x * a.y, ab = a.x * b.y;
    double wa = bc - b.y * c.x, wb = ca - c.y * a.x, wc = ab - a.y * b.x;
    if (double_min(double_min(wa, wb), wc) * double_max(double_max(wa, wb), wc) < 0) return false;

    /* For a grazing ray the edge functions suffer cancellation, and are recomputed more precisely. */
    double sum = wa + wb + wc;
    if (VRC_UNLIKELY(fabs(sum) <= 0x1p-20 * (fabs(bc) + fabs(ca) + fabs(ab)) + 0x1p-400)) {
        wa = vrc_product_difference(b.x, c.y, b.y, c.x);
        wb = vrc_product_difference(c.x, a.y, c.y, a.x);
        wc = vrc_product_difference(a.x, b.y, a.y, b.x);
        if ((wa < 0 || wb < 0 || wc < 0) == (wa > 0 || wb > 0 || wc > 0)) return false;
        sum = wa + wb + wc;
    }

    /* A depth within the rounding error of its terms means that the ray starts on the surface. */
    const double za = wa * a.z, zb = wb * b.z, depth = za + zb + wc * c.z;
    const double scale = 1 / (sum * ray->direction.z), to_weight = scale * ray->direction.z;
    intersection->t = VRC_UNLIKELY(fabs(depth) <= 0x1p-42 * (fabs(za) + fabs(zb))) ? 0 : depth * scale;
    intersection->u = fabs(wb * to_weight);
    intersection->v = fabs(wc * to_weight);
    intersection->back_face = scale > 0;
    return true;
}

VRC_INLINE dvec3 vrc_permute_point(const vrc_permuted_ray *ray, dvec3 point)
{
    const double p[3] = {point.x, point.y, point.z};
    return d3(p[ray->x], p[ray->y], p[ray->z]);
}

/* The same test for corners that are not permuted. */
VRC_INLINE bool vrc_intersect_triangle(const vrc_permuted_ray *ray, const dvec3 corners[3],
                                       vrc_ray_intersection *intersection)
{
    return vrc_intersect_permuted(ray, vrc_permute_point(ray, corners[0]), vrc_permute_point(ray, corners[1]),
                                  vrc_permute_point(ray, corners[2]), intersection);
}

/* The ray's range of t, clamped to finite values, because a hit's t must be finite. */
VRC_INLINE float vrc_ray_start(const vrc_ray *ray) { return float_max(ray->t_min, -FLT_MAX); }
VRC_INLINE float vrc_ray_end(const vrc_ray *ray) { return float_min(ray->t_max, FLT_MAX); }

/* The smallest t_min that excludes a hit at `t`. Where the caller's floating-point mode reads denormals as
 * zero, the float after zero excludes nothing, and FLT_MIN is the first that does. */
VRC_INLINE float vrc_t_after(float t)
{
    const float next = nextafterf(t, INFINITY);
    return next <= t ? FLT_MIN : next;
}

/* The front normal, with a length of twice the triangle's area. */
VRC_INLINE dvec3 vrc_area_normal(const vrc_triangle *triangle)
{
    const dvec3 a = d3_from(triangle->a);
    return d3_cross(d3_sub(d3_from(triangle->b), a), d3_sub(d3_from(triangle->c), a));
}

/* Zero for a triangle without area. */
VRC_INLINE vrc_vec3 vrc_unit_normal(dvec3 normal) { return d3_round(d3_unit_or(normal, d3(0, 0, 0))); }

/* If `front` is zero, as for a degenerate triangle, the hit's normal opposes the ray. */
VRC_INLINE void vrc_write_ray_hit(const vrc_ray *ray, const vrc_ray_intersection *intersection,
                                  vrc_vec3 front, uint32_t triangle, vrc_instance instance, vrc_hit *hit)
{
    const dvec3 direction = d3_from(ray->direction);
    const vrc_vec3 position = d3_round(d3_add_scaled(d3_from(ray->origin), direction, intersection->t));
    vrc_vec3 unit = v3_scale(front, (float)(1 - 2 * (int)intersection->back_face));
    if (VRC_UNLIKELY(v3_max_abs(front) == 0)) unit = vrc_unit_normal(d3_negate(direction));
    hit->t = (float)intersection->t;
    hit->position = position;
    hit->normal = hit->face_normal = unit;
    hit->triangle = triangle;
    hit->instance = instance;
    hit->u = (float)intersection->u;
    hit->v = (float)intersection->v;
    hit->back_face = intersection->back_face;
}

#endif
