/* A shape cast of a rotated box or convex hull. All the casts of one batch have the same shape. */
#ifndef BENCH_INPUTS_CONVEX_SWEEP_H
#define BENCH_INPUTS_CONVEX_SWEEP_H

#include <vrcollide/convex.h>

typedef struct convex_sweep {
    vrc_obb box;        /* For a hull, only the centre and the rotation count. */
    vrc_mat4 transform; /* The same centre and rotation. */
    vrc_convex hull;    /* It has no points if the shape is the box. */
    vrc_vec3 motion;
    float length; /* Of the motion. */
} convex_sweep;

#endif
