/* Estimates how much time one move of a platform stands for. A scene has no clock, and a game may move its
 * platforms in fixed ticks while it steps their riders at another rate. A step then sees no move or several,
 * and displacement over dt is not the platform's speed. */
#ifndef VRC_MOTION_MOVE_CLOCK_H
#define VRC_MOTION_MOVE_CLOCK_H

#include "core/floating_point.h"

#include <stdint.h>

/* All zero is the start, for a platform at rest. */
typedef struct vrc_move_clock {
    float elapsed, moves;     /* Since the first step with a move. */
    float idle;               /* The time since the end of the last step that had a move. */
    uint16_t last_moves;      /* In that step, saturated; zero at rest. */
    uint16_t irregular_steps; /* For so many more steps the platform is taken to have its own tick. */
} vrc_move_clock;

/* Counts a step and the platform's moves in it. Returns the seconds that one move stands for, or zero when
 * the platform is at rest. The platform's velocity is the displacement of its last move over that time. */
double vrc_move_clock_advance(vrc_move_clock *clock, uint32_t moves, double dt);

#endif
