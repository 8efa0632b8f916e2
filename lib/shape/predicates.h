/* Which side of a plane or a line a point is on, exactly, for any finite floats.
 *
 * As in Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates"
 * (1997), a determinant is taken in doubles and trusted when it is larger than its possible error. Products
 * of three floats neither overflow nor vanish in a double, so there is no limit on scale. */
#ifndef VRC_SHAPE_PREDICATES_H
#define VRC_SHAPE_PREDICATES_H

#include "core/compiler.h"
#include "math/dvec3.h"

/* The plane through three points, ready for several questions. */
typedef struct vrc_exact_plane {
    const vrc_vec3 *a, *b, *c;
    dvec3 normal;    /* (b - a) x (c - a). */
    dvec3 magnitude; /* The same with every product made positive. */
} vrc_exact_plane;

/* The slow way to what vrc_side_of_plane gives. */
int vrc_side_of_plane_exactly(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c, const vrc_vec3 *point);

/* 1 when the point is to the left of the way from a to b in x and y, -1 to its right, and 0 in line. */
int vrc_side_of_line(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point);

VRC_INLINE vrc_exact_plane vrc_exact_plane_through(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c)
{
    const dvec3 u = d3_sub(d3_from(*b), d3_from(*a)), v = d3_sub(d3_from(*c), d3_from(*a));
    const dvec3 plus = d3(u.y * v.z, u.z * v.x, u.x * v.y), minus = d3(u.z * v.y, u.x * v.z, u.y * v.x);
    return (vrc_exact_plane){a, b, c, d3_sub(plus, minus), d3_add(d3_abs(plus), d3_abs(minus))};
}

/* 1 in front, -1 behind, and 0 in the plane or when its three points are in line. */
VRC_INLINE int vrc_side_of_plane(const vrc_exact_plane *plane, const vrc_vec3 *point)
{
    /* No term meets more than 8 roundings of 2^-53; the bound allows for 16. */
    const dvec3 offset = d3_sub(d3_from(*point), d3_from(*plane->a));
    const double volume = d3_dot(plane->normal, offset);
    const double error = 0x1p-49 * d3_dot(plane->magnitude, d3_abs(offset));
    if (VRC_LIKELY(fabs(volume) > error)) return 2 * (volume > 0) - 1;
    return error > 0 ? vrc_side_of_plane_exactly(plane->a, plane->b, plane->c, point) : 0;
}

#endif
