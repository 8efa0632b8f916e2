/* The simplex of GJK (Gilbert, Johnson and Keerthi, 1988): up to four points of a Minkowski difference. */
#ifndef VRC_SHAPE_SIMPLEX_H
#define VRC_SHAPE_SIMPLEX_H

#include "math/dvec3.h"

/* A point of the difference B - A, and the point of B that it comes from. */
typedef struct vrc_difference_point {
    dvec3 point, on_b;
} vrc_difference_point;

typedef struct vrc_simplex {
    vrc_difference_point vertices[4];
    double weights[4]; /* The barycentric coordinates of the closest point. */
    unsigned count;
} vrc_simplex;

/* Returns the vector to `target` from the simplex's closest point, and drops the vertices that have no part
 * in that point. Four are left only if they enclose the target. The vector is computed from edge and face
 * normals, so its direction stays accurate however short it is. */
dvec3 vrc_simplex_reduce(vrc_simplex *simplex, dvec3 target);

/* The point of B that belongs to the closest point. */
static inline dvec3 vrc_simplex_point_on_b(const vrc_simplex *simplex)
{
    dvec3 point = d3(0, 0, 0);
    for (unsigned i = 0; i < simplex->count; i++)
        point = d3_add_scaled(point, simplex->vertices[i].on_b, simplex->weights[i]);
    return point;
}

#endif
