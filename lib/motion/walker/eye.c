/* Smooths the eye's height when the walker takes a step up or down, or changes its height. */
#include "motion/walker/walker_internal.h"

/* Seconds in which the lag falls to 1/e. */
static const double EYE_TIME_CONSTANT = 0.1;

double vrc_walker_eye_height(const vrc_walker_params *params, const vrc_upright_capsule *capsule)
{
    return params->skin + (capsule->height - 2 * params->skin) * (params->eye_height / params->height);
}

void vrc_walker_smooth_eye(vrc_walker_context *ctx, double dt)
{
    const vrc_walker_params *params = ctx->env.params;
    vrc_walker_pose *pose = ctx->pose;
    if (pose->eye_lag == 0) return;

    const double x = dt / EYE_TIME_CONSTANT, lag = pose->eye_lag / (1 + x + x * x / 2);
    const double rest = vrc_walker_eye_height(params, &pose->capsule);
    pose->eye_lag = fabs(lag) < params->linear_slop ? 0 : double_max(lag, -0.75 * rest);

    /* The eye may lag above the capsule only if that space is free. */
    const double radius = pose->capsule.radius / 8,
                 highest = double_max(pose->capsule.height - radius - rest, 0);
    if (pose->eye_lag <= highest) return;
    const vrc_upright_capsule column = {pose->capsule.base, radius, rest + pose->eye_lag + radius};
    if (vrc_walker_scene_overlap(&ctx->env.local, &column, params->skin / 2, NULL)) pose->eye_lag = highest;
}
