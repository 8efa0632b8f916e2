#include "motion/ball/platform.h"

/* The ball rides its last ground for this many seconds after it loses contact, which covers a hop of one
 * tick. */
static const float MAX_HOP_TIME = 0.15f;

dvec3 vrc_ball_platform_jitter(const ball_scene *view)
{
    const dvec3 position = view->ball->position;
    ball_platform *platform = &view->ball->platform;
    vrc_instance_path path;
    const uint32_t moves =
        vrc_local_scene_path(&view->local, platform->instance, &path) ? path.move_count : 0;
    dvec3 delta = d3(0, 0, 0);
    if (moves) {
        const affine map = vrc_instance_path_between(&path, 0, 1);
        delta = d3_sub(affine_point(&map, position), position);
        platform->last_move = d3_scale(delta, 1.0 / moves);
    }
    platform->tick = vrc_move_clock_advance(&platform->clock, moves, view->dt);
    if (platform->tick == 0 || !platform->clock.irregular_steps) return d3(0, 0, 0);
    return d3_add_scaled(d3_scale(delta, 1 / view->dt), platform->last_move, -1 / platform->tick);
}

/* A platform's velocity is constant during a move, so a smooth acceleration comes as a jump at each one. Up
 * to twice gravity counts as smooth. */
double vrc_ball_platform_allowance(const ball_scene *view, const ball_contact *contact)
{
    const ball_platform *platform = &view->ball->platform;
    const bool is_ridden =
        platform->clock.last_moves && vrc_same_instance(contact->instance, platform->instance);
    return is_ridden ? 2 * d3_length(view->gravity) * double_max(platform->tick, view->dt) : 0;
}

void vrc_ball_update_platform(const ball_scene *view)
{
    const vrc_ball_report *report = &view->ball->report;
    ball_platform *platform = &view->ball->platform;
    if (!report->grounded) {
        platform->airborne_time += (float)view->dt;
        if (platform->airborne_time > MAX_HOP_TIME) *platform = (ball_platform){0};
        return;
    }
    /* The clock is kept, since the new ground may be another part of the same vehicle. */
    if (!vrc_same_instance(report->ground, platform->instance)) platform->last_move = d3(0, 0, 0);
    platform->instance = report->ground;
    platform->airborne_time = 0;
}
