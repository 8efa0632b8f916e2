/* Finds the point closest to a target in the intersection of a few half-spaces. */
#ifndef VRC_MOTION_WALKER_PLANE_SOLVER_H
#define VRC_MOTION_WALKER_PLANE_SOLVER_H

#include "math/dvec3.h"

/* The points p with dot(normal, p) >= offset. The normal has unit length. */
typedef struct vrc_half_space {
    dvec3 normal;
    double offset;
} vrc_half_space;

/* Returns false if the intersection is empty. A violation below `linear_slop` is accepted. */
bool vrc_solve_planes(const vrc_half_space *spaces, int count, dvec3 target, double linear_slop, dvec3 *out);

#endif
