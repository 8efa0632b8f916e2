/* One query for a sweep. */
#ifndef BENCH_SWEEP_H
#define BENCH_SWEEP_H

#include <vrcollide/vrcollide.h>

/* An upright capsule, or a sphere. All sweeps of one list have the same shape. The answer is in metres. */
typedef struct sweep {
    vrc_vec3 center, motion;
    float length; /* Of the motion. */
    float radius;
    float half_height; /* Of the capsule's segment; zero for a sphere. */
} sweep;

#endif
