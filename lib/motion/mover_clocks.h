/* The move clocks of the movers that approach an object, so that their ticks are known at the first touch.
 *
 * A mover whose tick is longer than a step makes a whole move in one step. What it hits must keep ahead of
 * it, but should leave with only its true speed. The clocks are the object's own state, and not read from the
 * scene's history, so that a rollback restores them. */
#ifndef VRC_MOTION_MOVER_CLOCKS_H
#define VRC_MOTION_MOVER_CLOCKS_H

#include "motion/local_scene.h"
#include "motion/move_clock.h"

enum { VRC_MAX_MOVER_CLOCKS = 4 };

/* All zero is empty. */
typedef struct vrc_mover_clocks {
    uint32_t count;
    struct vrc_mover_clock {
        vrc_instance instance;
        vrc_move_clock clock;
        double speed_scale; /* In the present step. */
    } at[VRC_MAX_MOVER_CLOCKS];
} vrc_mover_clocks;

/* Call it at the start of each step, with the object's bounds and the local scene's gravity set. */
void vrc_mover_clocks_advance(vrc_mover_clocks *clocks, const vrc_local_scene *local, vrc_aabb bounds,
                              double dt);

/* A mover's true speed as a fraction of its speed in this step. One without a clock is taken to tick as the
 * first does, as the parts of a vehicle do. */
double vrc_mover_speed_scale(const vrc_mover_clocks *clocks, vrc_instance instance);

#endif
