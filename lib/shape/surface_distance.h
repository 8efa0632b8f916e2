/* The closest points of two surfaces, each a triangle, a sphere or a capsule. */
#ifndef VRC_SHAPE_SURFACE_DISTANCE_H
#define VRC_SHAPE_SURFACE_DISTANCE_H

#include "shape/distance.h"

/* A triangle, or with a radius, the round surface around the axis from corner 0 to corner 1. */
typedef struct vrc_piece {
    dvec3 corner[3];
    double radius;
} vrc_piece;

typedef struct vrc_surface_pair {
    double distance;
    dvec3 on_first, on_second;
} vrc_surface_pair;

/* `cores` has the closest points without the radii: its point is on the first piece, and its direction is
 * towards the second. Where the surfaces cross, both points are one point of the crossing. */
vrc_surface_pair vrc_closest_on_surfaces(const vrc_piece *first, const vrc_piece *second,
                                         const vrc_closest_points *cores);

#endif
