/* Kinematic platforms, found by name. An object NAME shuttles to a group NAME.end that has the same
 * parent, and one whose name starts with "turntable" spins. */
#ifndef WALKTHROUGH_PLATFORMS_H
#define WALKTHROUGH_PLATFORMS_H

#include <vrcollide/vrcollide.h>

typedef struct platform {
    const vrc_world_object *object;
    const vrc_world_object *end; /* NULL for a turntable. */
    vrc_mat4 start_pose;
    float phase; /* Radians round its cycle. */
} platform;

typedef struct platforms {
    vrc_world *world;
    platform *items;
    size_t count, capacity;
} platforms;

platforms platforms_find(vrc_world *world);

/* A lift that is on its way down turns back when the walker is `crushed`. */
void platforms_step(platforms *all, float dt, bool crushed);

void platforms_free(platforms *all);

#endif
