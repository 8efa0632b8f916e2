#include "motion/walker/wedge.h"

/* The test drop as a fraction of a substep, and its horizontal offset as a fraction of the drop. */
static const double TEST_DROP = 0.1, TEST_OFFSET = 0.25;

/* Rise over run. The limit keeps a move along a groove too short to tunnel. */
static const double MAX_GROOVE_SLOPE = 2;

static double horizontal_length(dvec3 v) { return d3_length(d3(v.x, 0, v.z)); }

static vrc_slide_result slide_down(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                                   dvec3 offset)
{
    const dvec3 motion = d3_scale(d3(offset.x, -1, offset.z), TEST_DROP * env->params->max_substep_distance);
    const vrc_slide trial = {*capsule, motion, d3_length(motion), false, NULL};
    vrc_slide_result end;
    const vrc_walker_env level = {env->params, env->local, NULL};
    vrc_slide_capsule(&level, &trial, &end);
    return end;
}

vrc_wedge vrc_test_wedge(const vrc_walker_env *env, const vrc_upright_capsule *capsule)
{
    const vrc_walker_params *params = env->params;
    const vrc_slide_result end = slide_down(env, capsule, d3(0, 0, 0));
    vrc_wedge wedge = {.slip = d3_sub(end.base, capsule->base)};
    wedge.supports = end.obstructed && -wedge.slip.y <= horizontal_length(wedge.slip) * params->slope_tan +
                                                            4 * params->linear_slop;
    if (wedge.supports) wedge.side = end.obstacle;
    return wedge;
}

/* Drops the capsule with a backward and a forward offset. The groove joins the two end positions. */
bool vrc_find_groove(const vrc_walker_env *env, const vrc_upright_capsule *capsule, dvec3 delta, dvec3 *along)
{
    if (d3_length(delta) == 0) return false;
    const vrc_walker_params *params = env->params;
    const dvec3 offset = d3_scale(delta, TEST_OFFSET / d3_length(delta));
    const dvec3 groove =
        d3_sub(slide_down(env, capsule, offset).base, slide_down(env, capsule, d3_negate(offset)).base);
    const double run = horizontal_length(groove);
    if (run < vrc_seam_height(params) ||
        fabs(groove.y) > run * double_min(params->slope_tan, MAX_GROOVE_SLOPE))
        return false;
    *along = d3_scale(groove, d3_dot(delta, groove) / (run * run));
    return true;
}
