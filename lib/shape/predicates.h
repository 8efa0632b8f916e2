/* Exact orientation predicates (orient2d and orient3d) for any finite floats.
 *
 * As in Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997),
 * the determinant is computed in doubles, and its sign is used if it exceeds its error bound. Products of
 * three floats neither overflow nor underflow in a double, so there is no limit on scale. */
#ifndef VRC_SHAPE_PREDICATES_H
#define VRC_SHAPE_PREDICATES_H

#include "core/compiler.h"
#include "math/dvec3.h"

/* The plane through three points, prepared for several orientation tests. */
typedef struct vrc_exact_plane {
    const vrc_vec3 *a, *b, *c;
    dvec3 normal;    /* (b - a) x (c - a). */
    dvec3 magnitude; /* The same with every product made positive. */
} vrc_exact_plane;

/* The exact fallback of vrc_side_of_plane. */
int vrc_side_of_plane_exactly(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c, const vrc_vec3 *point);

/* In the xy plane: 1 if the point is left of the line from a to b, -1 if right, and 0 if collinear. */
int vrc_side_of_line(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point);

VRC_INLINE vrc_exact_plane vrc_exact_plane_through(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c)
{
    const dvec3 u = d3_sub(d3_from(*b), d3_from(*a)), v = d3_sub(d3_from(*c), d3_from(*a));
    const dvec3 plus = d3(u.y * v.z, u.z * v.x, u.x * v.y), minus = d3(u.z * v.y, u.x * v.z, u.y * v.x);
    return (vrc_exact_plane){a, b, c, d3_sub(plus, minus), d3_add(d3_abs(plus), d3_abs(minus))};
}

/* 1 in front, -1 behind, and 0 in the plane or if the plane's three points are collinear. */
VRC_INLINE int vrc_side_of_plane(const vrc_exact_plane *plane, const vrc_vec3 *point)
{
    /* No term has more than 8 roundings of 2^-53. The bound allows for 16. */
    const dvec3 offset = d3_sub(d3_from(*point), d3_from(*plane->a));
    const double volume = d3_dot(plane->normal, offset);
    const double error = 0x1p-49 * d3_dot(plane->magnitude, d3_abs(offset));
    if (VRC_LIKELY(fabs(volume) > error)) return 2 * (volume > 0) - 1;
    return error > 0 ? vrc_side_of_plane_exactly(plane->a, plane->b, plane->c, point) : 0;
}

#endif
