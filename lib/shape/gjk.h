/* Distance, penetration depth and time of impact between two convex hulls, in double precision. A is the
 * query shape and B the obstacle. Results are in the form of a capsule's, with A's hull in place of the axis.
 */
#ifndef VRC_SHAPE_GJK_H
#define VRC_SHAPE_GJK_H

#include "math/affine.h"
#include "shape/simplex.h"
#include "shape/triangle_sweep.h"

/* The convex hull of some transformed points, or of a triangle. */
typedef struct vrc_dhull {
    const vrc_vec3 *points; /* NULL for the corners of the cube from -1 to 1. */
    uint32_t count;
    affine map;
    /* If it is set, it stands for the points: it returns the farthest along a direction, before `map`. */
    dvec3 (*support)(const struct vrc_dhull *hull, dvec3 direction);
    const vrc_dtriangle *triangle; /* If it is set, the members above are unused. */
    const dvec3 *extrusion; /* If it is set, the hull is the volume that the triangle sweeps along it. */
    double size;            /* Bounds the coordinates, and so scales the rounding error. */
} vrc_dhull;

/* There must be a point. The hull refers to the points, and does not copy them. */
vrc_dhull vrc_dhull_of_points(const vrc_vec3 *points, uint32_t count, const affine *map);

/* A box around the origin, along the axes of `frame`. */
static inline vrc_dhull vrc_dhull_of_box(const affine *frame, vrc_vec3 half_size)
{
    const affine map = {d3_scale(frame->x, half_size.x),
                        d3_scale(frame->y, half_size.y),
                        d3_scale(frame->z, half_size.z),
                        {0, 0, 0}};
    return (vrc_dhull){.map = map,
                       .size = d3_max_abs(d3_add(d3_add(d3_abs(map.x), d3_abs(map.y)), d3_abs(map.z)))};
}

static inline void vrc_dhull_of_triangle(const vrc_dtriangle *triangle, vrc_dhull *hull)
{
    hull->triangle = triangle;
    hull->extrusion = NULL;
    hull->size = triangle->size;
}

/* The first of the points that are farthest along a direction. */
dvec3 vrc_dhull_support(const vrc_dhull *hull, dvec3 direction);

/* The greatest dot product of a point of the hull with a direction. */
static inline double vrc_dhull_extent(const vrc_dhull *hull, dvec3 direction)
{
    return d3_dot(vrc_dhull_support(hull, direction), direction);
}

/* The point of the difference B - A that is farthest along a direction. */
static inline vrc_difference_point vrc_difference_support(const vrc_dhull *a, const vrc_dhull *b,
                                                          dvec3 direction)
{
    const dvec3 on_b = vrc_dhull_support(b, direction);
    return (vrc_difference_point){d3_sub(on_b, vrc_dhull_support(a, d3_negate(direction))), on_b};
}

/* Lengths below this are rounding error of the functions here: about 4,000 roundings of a double. */
static inline double vrc_dhull_tolerance(const vrc_dhull *a, const vrc_dhull *b)
{
    return 0x1p-41 * (a->size + b->size) + DBL_MIN;
}

/* Whether the hulls are within `distance` of each other. It is quicker than measuring. */
bool vrc_dhulls_are_within(const vrc_dhull *a, const vrc_dhull *b, double distance);

/* Writes the closest points, unless the hulls are more than `limit` apart. If they intersect, the distance is
 * zero and the point is in both. */
bool vrc_dhull_distance(const vrc_dhull *a, const vrc_dhull *b, double limit, vrc_closest_points *closest);

/* The point is on B, and the direction leads A away from it. If the hulls intersect, the distance is minus
 * the length of the shortest translation of A that separates them. */
vrc_closest_points vrc_dhull_closest_points(const vrc_dhull *a, const vrc_dhull *b);

/* The distance and the direction of vrc_dhull_closest_points, without the point. It stops early once the
 * penetration is known to exceed `max_depth`, and then gives some translation that separates. */
vrc_closest_points vrc_dhull_separation(const vrc_dhull *a, const vrc_dhull *b, double max_depth);

/* Moves A by `motion` until it is within `radius` of B, which it must not be at the start. Returns whether
 * that happens with t <= limit. The t is never too late. After a miss, only the direction is set: it is the
 * normal of a plane that A does not cross before the limit. */
bool vrc_sweep_dhull(const vrc_dhull *a, dvec3 motion, const vrc_dhull *b, double radius, double limit,
                     vrc_toi *toi);

#endif
