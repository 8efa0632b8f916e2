/* The AABBs of shapes. */
#ifndef VRC_SHAPE_BOUNDS_H
#define VRC_SHAPE_BOUNDS_H

#include "math/aabb.h"

#include <vrcollide/shape.h>

VRC_INLINE vrc_aabb aabb_of_triangle(const vrc_triangle *t)
{
    return (vrc_aabb){v3_min(v3_min(t->a, t->b), t->c), v3_max(v3_max(t->a, t->b), t->c)};
}

/* Rounded outwards. */
VRC_INLINE vrc_aabb aabb_of_capsule(const vrc_capsule *capsule)
{
    const dvec3 a = d3_from(capsule->a), half = d3_scale(d3_sub(d3_from(capsule->b), a), 0.5);
    return aabb_around(d3_add(a, half),
                       d3_add(d3_abs(half), d3(capsule->radius, capsule->radius, capsule->radius)));
}

#endif
