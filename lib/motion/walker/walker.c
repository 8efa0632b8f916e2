#include "motion/walker/walker_internal.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "math/vec3.h"

static const double MAX_STEP_TIME = 60;

void vrc_walker_update_report(vrc_walker *walker)
{
    const vrc_walker_params *params = &walker->params;
    const vrc_walker_pose *pose = &walker->pose;
    const vrc_upright_capsule *capsule = &pose->capsule;
    const dvec3 base = capsule->base;
    const bool grounded = pose->ground_state != VRC_AIRBORNE;
    walker->report = (vrc_walker_report){
        .position = d3_round(vrc_params_position(params, capsule)),
        .eye = d3_round(d3(base.x, base.y + vrc_walker_eye_height(params, capsule) + pose->eye_lag, base.z)),
        .velocity = d3_round(pose->velocity),
        .capsule = {d3_round(d3(base.x, base.y + capsule->radius, base.z)),
                    d3_round(d3(base.x, base.y + capsule->height - capsule->radius, base.z)),
                    (float)(capsule->radius - params->skin)},
        .ground_normal = grounded ? d3_round(pose->contact.normal) : v3(0, 1, 0),
        .ground = grounded ? pose->contact.id.instance : (vrc_instance){0, 0},
        .ground_triangle = grounded ? pose->contact.id.triangle : VRC_NO_TRIANGLE,
        .turn = (float)pose->turn,
        .grounded = grounded,
        .crouched = pose->crouched,
        .crushed = pose->crush_state != VRC_FREE,
    };
}

vrc_status vrc_walker_create(const vrc_walker_desc *user_desc, vrc_walker **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!user_desc) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "desc is NULL");

    vrc_walker_desc desc;
    vrc_walker_params params;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(user_desc, &desc, sizeof desc, "vrc_walker_desc", error);
    if (status == VRC_OK) status = vrc_params_from_desc(&desc, &params, error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc.allocator, &allocator, error);
    if (status != VRC_OK) return status;
    if (!v3_is_within(desc.position, VRC_WALKER_MAX_COORDINATE))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "position is not a number or is beyond 1e9");

    vrc_walker *walker = vrc_allocate_zeroed(&allocator, 1, sizeof *walker);
    if (!walker) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the walker");
    walker->allocator = allocator;
    walker->params = params;
    *out = walker;
    return vrc_walker_teleport(walker, desc.position);
}

void vrc_walker_destroy(vrc_walker *walker)
{
    if (walker) vrc_release(&walker->allocator, walker);
}

vrc_status vrc_walker_teleport(vrc_walker *walker, vrc_vec3 position)
{
    if (!walker || !v3_is_within(position, VRC_WALKER_MAX_COORDINATE)) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_walker_params *params = &walker->params;
    const bool crouched = walker->pose.crouched;
    const double height = crouched ? params->crouch_height : params->height;
    walker->pose =
        (vrc_walker_pose){.capsule = vrc_params_capsule(params, d3_from(position), params->radius, height),
                          .crouched = crouched};
    walker->sync.scene = walker->cache.scene = NULL;
    vrc_walker_update_report(walker);
    return VRC_OK;
}

static vrc_status read_input(const vrc_walker_input *user, float dt, vrc_walker_input *input)
{
    const vrc_status status = vrc_read_desc(user, input, sizeof *input, "vrc_walker_input", NULL);
    if (status != VRC_OK) return status;
    const bool is_finite = v3_is_finite(input->velocity) && isfinite(input->jump_speed) && isfinite(dt);
    return is_finite && dt >= 0 ? VRC_OK : VRC_ERROR_INVALID_ARGUMENT;
}

static dvec3 clamp_to_range(dvec3 v)
{
    return d3(double_clamp(v.x, -VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE),
              double_clamp(v.y, -VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE),
              double_clamp(v.z, -VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE));
}

/* Responds to the scene's edits since the last step. */
static void apply_scene_changes(vrc_walker *walker, vrc_walker_context *ctx, dvec3 velocity, double dt)
{
    const vrc_walker_scene *local = &ctx->env.local;
    const vrc_upright_capsule reach = vrc_upright_expanded(&walker->pose.capsule, walker->params.skin);
    ctx->has_edits = vrc_triangle_cache_sync(&walker->cache, local->scene, &local->filter, &reach);
    if (vrc_walker_follow_platforms(ctx, &walker->sync, dt) ||
        (!ctx->has_edits && walker->pose.crush_state == VRC_FREE))
        return;
    vrc_walker_prefetch(ctx, velocity);
    vrc_walker_depenetrate(ctx);
}

vrc_status vrc_walker_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_input *user_input,
                           float dt)
{
    if (!walker) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_pose *pose = &walker->pose;
    vrc_walker_context ctx = {.env.params = &walker->params, .cache = &walker->cache, .pose = pose};
    vrc_walker_input input;
    vrc_status status = read_input(user_input, dt, &input);
    if (status == VRC_OK) status = vrc_walker_scene_init(&ctx.env.local, scene, input.filter);
    if (status != VRC_OK || dt == 0) return status;
    ctx.env.local.cache = &walker->cache;

    const double time = double_min(dt, MAX_STEP_TIME);
    const dvec3 start = pose->capsule.base;
    pose->turn = 0;
    apply_scene_changes(walker, &ctx, d3_from(input.velocity), time);
    vrc_walker_update_crouch(&ctx, input.crouch != 0);
    pose->inherited_velocity = clamp_to_range(pose->inherited_velocity);
    if (vrc_walker_can_move(pose)) vrc_walker_move(&ctx, &input, time);
    pose->capsule.base = clamp_to_range(pose->capsule.base);
    pose->vertical_speed =
        double_clamp(pose->vertical_speed, -VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE);
    pose->velocity = clamp_to_range(d3_scale(d3_sub(pose->capsule.base, start), 1 / time));
    vrc_walker_sync(walker, scene);
    vrc_walker_update_report(walker);
    return VRC_OK;
}

vrc_vec3 vrc_walker_position(const vrc_walker *walker)
{
    return walker ? walker->report.position : v3(0, 0, 0);
}

bool vrc_walker_is_grounded(const vrc_walker *walker) { return walker && walker->report.grounded; }

const vrc_walker_report *vrc_walker_get_report(const vrc_walker *walker)
{
    return walker ? &walker->report : NULL;
}
