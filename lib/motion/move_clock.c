#include "motion/move_clock.h"

#include <stdbool.h>

/* A longer pause is a stop, not the gap between two ticks. */
static const float MAX_TICK = 0.11f;

/* The estimate is off by at most one step in about this many seconds. */
static const float WINDOW = 4;

double vrc_move_clock_advance(vrc_move_clock *clock, uint32_t moves, double dt)
{
    const bool has_ticks = clock->moves > 0;
    if (moves == 0) {
        clock->idle += (float)dt;
        if (!has_ticks && clock->idle <= MAX_TICK) return 0;
        const float tick = has_ticks ? clock->elapsed / clock->moves : 0;
        if (clock->idle <= 1.5f * tick) return tick;
        *clock = (vrc_move_clock){0};
        return 0;
    }

    /* With the same number of moves in every step, the platform follows the steps, however uneven they are.
     */
    const bool varies = clock->last_moves && (clock->idle > 0 || moves != clock->last_moves);
    if (has_ticks || varies) {
        const float kept = clock->elapsed > WINDOW ? WINDOW / clock->elapsed : 1;
        clock->elapsed = kept * clock->elapsed + clock->idle + (float)dt;
        clock->moves = kept * clock->moves + (float)moves;
    }
    clock->idle = 0;
    clock->last_moves = moves;
    return clock->moves > 0 ? clock->elapsed / clock->moves : dt / moves;
}
