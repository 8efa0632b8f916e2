/* Which triangles a swept convex shape leaves or slides over.
 *
 * A sphere that is sunk into a floor by rounding meets the next tile with a normal that points almost up. A
 * sharp shape meets it head on. So these rules go by the penetration depth over the whole sweep, as well as
 * by normals. No rule skips a triangle that the shape's centre would cross. */
#ifndef VRC_SHAPE_CONVEX_SLIDING_H
#define VRC_SHAPE_CONVEX_SLIDING_H

#include "shape/dconvex.h"

/* A triangle and all that is within a radius of it. */
typedef struct vrc_obstacle {
    vrc_dtriangle triangle;
    float radius;
} vrc_obstacle;

/* How deep a shape is in an obstacle, along a unit normal. */
typedef struct vrc_overlap {
    dvec3 normal;
    double depth; /* Negative for a gap. */
    double reach; /* See vrc_dconvex_reach. */
} vrc_overlap;

vrc_overlap vrc_overlap_of(const vrc_dconvex *shape, const vrc_obstacle *obstacle,
                           const vrc_closest_points *closest);

/* Whether an overlap is shallow enough for the shape to rest on the obstacle. */
bool vrc_is_resting(const vrc_overlap *overlap);

/* Whether two unit normals are within 8 degrees, and so may be of one surface whose corners were rounded. */
static inline bool vrc_is_same_surface(dvec3 first, dvec3 second) { return d3_dot(first, second) > 0.99; }

/* The float rounding of a shape's position, and of a surface that reaches `size` from it. */
double vrc_convex_rounding(const vrc_dconvex *shape, double size);

/* Whether a motion takes a touching shape no deeper into a triangle. If the shape moves through the triangle,
 * the direction of `closest` becomes the triangle's normal. */
bool vrc_convex_is_leaving(const vrc_dconvex *shape, dvec3 motion, const vrc_dtriangle *triangle,
                           vrc_closest_points *closest);

/* Like vrc_is_behind_contact. */
bool vrc_convex_is_behind(const vrc_dconvex *shape, const vrc_overlap *support, const vrc_obstacle *obstacle);

/* The overlap of an obstacle with the volume that the shape sweeps. It is the shallowest one, if the shape
 * could rest at that depth. */
vrc_overlap vrc_swept_overlap(const vrc_dconvex *shape, dvec3 motion, const vrc_obstacle *obstacle);

/* Whether a swept overlap is only rounding error. If there is a support, it may also be as deep as that, in
 * about the same direction. */
bool vrc_convex_grazes(const vrc_dconvex *shape, const vrc_overlap *swept, const vrc_overlap *support,
                       const vrc_obstacle *obstacle);

/* Whether a hull that touches an obstacle would miss it, if it were 1 % smaller and pressed against the
 * normal. */
bool vrc_touches_only_rim(const vrc_dhull *hull, const vrc_dhull *obstacle, dvec3 normal);

#endif
