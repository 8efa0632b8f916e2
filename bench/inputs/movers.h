/* Four moving boxes around a place to stand, and a walk among them, at 60 Hz. */
#ifndef BENCH_MOVERS_H
#define BENCH_MOVERS_H

#include <vrcollide/vrcollide.h>

#define FRAME_SECONDS (1.0f / 60)

enum { MOVER_LIFT, MOVER_DOOR, MOVER_BAR, MOVER_PUSHER, MOVER_COUNT };

vrc_vec3 mover_half_size(size_t mover);

/* At frame zero the lift is just under the place, and the others are clear of a person who stands there. */
vrc_mat4 mover_transform(size_t mover, vrc_vec3 place, size_t frame);

/* The desired velocity of a walk in circles 1.5 m across. */
vrc_vec3 circling_velocity(size_t frame);

#endif
