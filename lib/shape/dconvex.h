/* A convex query shape in double precision, relative to its centre. */
#ifndef VRC_SHAPE_DCONVEX_H
#define VRC_SHAPE_DCONVEX_H

#include "math/aabb.h"
#include "shape/gjk.h"

/* All that is within `radius` of a hull. */
typedef struct vrc_dconvex {
    vrc_dhull hull;
    float radius;
    vrc_dcapsule capsule; /* Encloses the hull without the radius. Its centre is the shape's. */
    daabb bounds;         /* Of the hull without the radius. */
    daabb local_bounds;   /* Of the points, before the transform. */
} vrc_dconvex;

/* These return false for an invalid shape. The shape refers to the points, and does not copy them. */
bool vrc_make_dconvex(const vrc_vec3 *points, uint32_t count, float radius, const affine *map,
                      vrc_dconvex *shape);
/* The shape is the cube from -1 to 1 under `map`. */
bool vrc_make_dconvex_box(const affine *map, vrc_dconvex *shape);

/* How far the shape reaches from its centre towards a surface that has this unit normal. It takes the place
 * of a sphere's radius. */
static inline double vrc_dconvex_reach(const vrc_dconvex *shape, dvec3 normal)
{
    return vrc_dhull_extent(&shape->hull, d3_negate(normal)) + shape->radius;
}

#endif
