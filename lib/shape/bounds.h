/* The AABBs of shapes. */
#ifndef VRC_SHAPE_BOUNDS_H
#define VRC_SHAPE_BOUNDS_H

#include "math/aabb.h"

#include <vrcollide/shape.h>

VRC_INLINE vrc_aabb aabb_of_triangle(const vrc_triangle *t)
{
    return (vrc_aabb){v3_min(v3_min(t->a, t->b), t->c), v3_max(v3_max(t->a, t->b), t->c)};
}

#endif
