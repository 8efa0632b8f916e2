#include "motion/move_clock.h"

/* A longer pause is a stop, not the gap between two ticks. */
static const float MAX_TICK = 0.11f;

/* The estimate is off by at most one step in about this many seconds. */
static const float WINDOW = 4;

/* After so many steps with the same number of moves, the platform follows the steps, however uneven they are.
 */
enum { REGULAR_STEPS = 32 };

double vrc_move_clock_advance(vrc_move_clock *clock, uint32_t moves, double dt)
{
    if (moves == 0) {
        clock->idle += (float)dt;
        const float tick = clock->moves > 0 ? clock->elapsed / clock->moves : 0;
        if (clock->irregular_steps && clock->idle <= 1.5f * tick) return tick;
        if (clock->idle > MAX_TICK) *clock = (vrc_move_clock){0};
        return 0;
    }

    const uint16_t count = moves < UINT16_MAX ? (uint16_t)moves : UINT16_MAX;
    if (clock->last_moves) {
        const float kept = clock->elapsed > WINDOW ? WINDOW / clock->elapsed : 1;
        clock->elapsed = kept * clock->elapsed + clock->idle + (float)dt;
        clock->moves = kept * clock->moves + (float)moves;
        if (clock->idle > 0 || count != clock->last_moves)
            clock->irregular_steps = REGULAR_STEPS;
        else if (clock->irregular_steps)
            clock->irregular_steps--;
    }
    clock->idle = 0;
    clock->last_moves = count;
    return clock->irregular_steps && clock->moves > 0 ? clock->elapsed / clock->moves : dt / moves;
}
