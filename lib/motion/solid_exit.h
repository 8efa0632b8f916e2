/* The way out of a static solid, for an object that was placed in it or that it was placed around. */
#ifndef VRC_MOTION_SOLID_EXIT_H
#define VRC_MOTION_SOLID_EXIT_H

#include "motion/local_scene.h"

typedef struct vrc_enclosed {
    const vrc_local_scene *local;
    vrc_vec3 center;
    dvec3 gravity;
    /* The greatest dot product of a point of the object with a unit direction. */
    double (*support)(const void *object, dvec3 direction);
    const void *object;
} vrc_enclosed;

/* The most solids that an object leaves in one step. */
enum { VRC_MAX_SOLID_EXITS = 8 };

/* Returns whether the centre is inside a static solid. It then writes that solid, and the translation that
 * takes the whole object out by the nearest surface. That way may be blocked, as by the floor under a block.
 * Then the translation is the shortest free one of six, or upwards if none is free. */
bool vrc_find_exit_shift(const vrc_enclosed *enclosed, vrc_instance *solid, dvec3 *shift);

#endif
