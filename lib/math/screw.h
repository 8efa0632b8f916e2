/* Interpolation between two affine transforms as a screw motion: a rotation at a constant rate about a fixed
 * axis, and a translation along it. A door keeps its hinge, and a rigid shape stays rigid. Any change of
 * scale or shear is blended linearly. */
#ifndef VRC_MATH_SCREW_H
#define VRC_MATH_SCREW_H

#include "math/affine.h"

typedef struct vrc_screw {
    affine from;
    dvec3 stretch[3]; /* The change of each axis, apart from the rotation. */
    dvec3 axis;
    double angle, sin_half_angle; /* From 0 to pi. */
    dvec3 along, across;          /* The origin's displacement, parallel and perpendicular to the axis. */
} vrc_screw;

/* The two determinants must have the same sign. The rotation is the shorter one. */
vrc_screw vrc_screw_between(const affine *from, const affine *to);

/* The transform at a fraction of the motion. A fraction outside 0 to 1 extrapolates. */
affine vrc_screw_at(const vrc_screw *screw, double fraction);

#endif
