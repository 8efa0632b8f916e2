/* A lift, a door, a rotating bar and two crushers around a site. Each is a box, and ignores the level. */
#ifndef TESTS_SOAK_MACHINES_H
#define TESTS_SOAK_MACHINES_H

#include "math/affine.h"
#include "support/random.h"

enum { MACHINE_COUNT = 5 };

typedef struct machine {
    vrc_instance instance;
    vrc_aabb box;
    vrc_vec3 home, stroke;  /* It goes back and forth by the stroke, */
    float yaw, swing, spin; /* swings by an angle, or spins at a rate. */
    float frequency;
    affine before, now; /* Its transforms at the start and the end of the frame. */
} machine;

typedef struct machines {
    machine at[MACHINE_COUNT];
    double tick;      /* They move in ticks of this length, or with each frame for zero. */
    double time;      /* Of their last move. */
    double max_speed; /* Of any point of any of them. */
} machines;

machines machines_create(vrc_scene *scene, vrc_vec3 site, rng *r);
void machines_run_until(machines *all, vrc_scene *scene, double time);

/* Whether a point that went straight from one place to another in this frame entered a machine or passed
 * through one. The edges are bevelled by `bevel`, since the true path may have gone round one. */
bool machines_are_crossed(const machines *all, dvec3 from, dvec3 to, double bevel);

#endif
