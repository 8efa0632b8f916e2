#include "autoplay.h"

#include <math.h>

/* A rolling ball's acceleration at full tilt, in m/s^2. Braking assumes less, to leave room for correction.
 */
static const float MAX_ACCELERATION = 5.0f / 7 * GRAVITY * MAX_TILT, BRAKING = 0.75f * MAX_ACCELERATION;

static const float MAX_SPEED = 0.7f;

/* Controller gains for the position and speed errors, per second. The board takes 1/12 s to tilt fully, so
 * higher gains would oscillate. */
static const float POSITION_GAIN = 4, SPEED_GAIN = 12;

/* How far before a turn the next segment begins. A diagonal between two holes must be entered precisely. */
static const float CORNER_CUT = 0.2f * CELL_SIZE, NECK_CUT = 0.04f * CELL_SIZE;

static bool is_diagonal(const route *path, size_t from)
{
    const cell a = path->turns[from], b = path->turns[from + 1];
    return a.column != b.column && a.row != b.row;
}

static vrc_vec3 delta_to_next_turn(const autoplayer *p, const game *g)
{
    vrc_vec3 delta =
        vrc_vec3_subtract(cell_center(g->board, p->route.turns[p->passed + 1]), vrc_ball_position(g->ball));
    delta.y = 0;
    return delta;
}

static void pass_turn_when_near(autoplayer *p, const game *g)
{
    if (p->passed + 2 == p->route.count) return;
    const bool is_by_neck = is_diagonal(&p->route, p->passed) || is_diagonal(&p->route, p->passed + 1);
    if (vrc_vec3_length(delta_to_next_turn(p, g)) < (is_by_neck ? NECK_CUT : CORNER_CUT)) p->passed++;
}

/* The speed from which the ball can still stop gently in a distance. Both have a sign. */
static float approach_speed(float distance)
{
    const float lag = BRAKING / POSITION_GAIN;
    return copysignf(fminf(sqrtf(lag * lag + 2 * BRAKING * fabsf(distance)) - lag, MAX_SPEED), distance);
}

tilt autoplay_steer(autoplayer *p, const game *g)
{
    if (g->time_in_hole > 0 || !g->has_begun) p->passed = 0;
    pass_turn_when_near(p, g);
    const cell from = p->route.turns[p->passed], to = p->route.turns[p->passed + 1];
    const vrc_vec3 along =
        vrc_vec3_normalize((vrc_vec3){(float)(to.column - from.column), 0, (float)(to.row - from.row)});
    const vrc_vec3 across = {-along.z, 0, along.x};
    const vrc_vec3 delta = delta_to_next_turn(p, g), velocity = vrc_ball_velocity(g->ball);

    const float forward = approach_speed(vrc_vec3_dot(delta, along)) - vrc_vec3_dot(velocity, along);
    const float sideways = approach_speed(vrc_vec3_dot(delta, across)) - vrc_vec3_dot(velocity, across);
    const vrc_vec3 target_tilt =
        vrc_vec3_add(vrc_vec3_scale(along, clamp(forward * SPEED_GAIN / MAX_ACCELERATION, -1, 1)),
                     vrc_vec3_scale(across, clamp(sideways * SPEED_GAIN / MAX_ACCELERATION, -1, 1)));
    return (tilt){target_tilt.x, target_tilt.z};
}
