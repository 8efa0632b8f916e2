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
    const affine *frame = walker->frame;
    const dvec3 base = capsule->base;
    const vrc_region body = vrc_world_region(frame, capsule);
    const bool grounded = pose->ground_state != VRC_AIRBORNE;
    walker->report = (vrc_walker_report){
        .position = vrc_round_to_world(frame, vrc_params_position(params, capsule)),
        .eye = vrc_round_to_world(
            frame, d3(base.x, base.y + vrc_walker_eye_height(params, capsule) + pose->eye_lag, base.z)),
        .velocity = d3_round(pose->velocity),
        .capsule = {d3_round(body.a), d3_round(body.b), (float)(body.radius - params->skin)},
        .ground_normal = grounded ? vrc_round_to_world(frame, pose->contact.normal) : pose->up,
        .ground = grounded ? pose->contact.id.instance : (vrc_instance){0, 0},
        .ground_triangle = grounded ? pose->contact.id.triangle : VRC_NO_TRIANGLE,
        .turn = (float)pose->turn,
        .grounded = grounded,
        .crouched = pose->crouched,
        .crushed = pose->crush_state != VRC_FREE,
        .landing_speed = pose->landing_speed,
        .ground_velocity = grounded ? vrc_round_to_world(frame, pose->inherited_velocity) : v3(0, 0, 0),
        .momentum = vrc_round_to_world(frame, vrc_walker_momentum(pose)),
        .up = pose->up,
    };
}

static vrc_status read_desc(const vrc_walker_desc *user, vrc_walker_desc *desc, vrc_walker_params *params,
                            vrc_error *error)
{
    const vrc_status status = vrc_read_desc(user, desc, sizeof *desc, "vrc_walker_desc", error);
    return status == VRC_OK ? vrc_params_from_desc(desc, params, error) : status;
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
    vrc_status status = read_desc(user_desc, &desc, &params, error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc.allocator, &allocator, error);
    if (status != VRC_OK) return status;
    if (!v3_is_within(desc.position, VRC_WALKER_MAX_COORDINATE))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "position is not a number or is beyond 1e9");

    vrc_walker *walker = vrc_allocate_zeroed(&allocator, 1, sizeof *walker);
    if (!walker) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the walker");
    walker->allocator = allocator;
    walker->params = params;
    walker->pose.wanted_up = v3(0, 1, 0);
    *out = walker;
    return vrc_walker_teleport(walker, desc.position);
}

vrc_status vrc_walker_configure(vrc_walker *walker, const vrc_walker_desc *user_desc, vrc_error *error)
{
    vrc_clear_error(error);
    if (!walker || !user_desc) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "walker or desc is NULL");
    vrc_walker_desc desc;
    vrc_walker_params params;
    const vrc_status status = read_desc(user_desc, &desc, &params, error);
    if (status != VRC_OK) return status;

    /* A capsule that is too small regrows like a crushed one. */
    vrc_walker_pose *pose = &walker->pose;
    vrc_upright_capsule *capsule = &pose->capsule;
    const vrc_upright_capsule whole = vrc_params_capsule(
        &params, d3(0, 0, 0), params.radius, pose->crouched ? params.crouch_height : params.height);
    capsule->radius = double_min(capsule->radius, whole.radius);
    capsule->height = double_min(capsule->height, whole.height);
    if (vrc_walker_can_move(pose) && (capsule->radius < whole.radius || capsule->height < whole.height)) {
        pose->crush_state = capsule->radius < params.radius / 2 ? VRC_PINNED : VRC_SQUEEZED;
        pose->pusher = (vrc_instance){0, 0};
    }
    if (pose->ground_state != VRC_AIRBORNE && pose->contact.normal.y < params.slope_cos)
        vrc_walker_leave_ground(pose, 0);
    walker->params = params;
    vrc_triangle_cache_empty(&walker->cache);
    vrc_walker_update_instance(walker, false);
    return VRC_OK;
}

void vrc_walker_destroy(vrc_walker *walker)
{
    if (!walker) return;
    const vrc_character *character = &walker->member.character;
    if (character->scene) vrc_scene_remove(character->scene, character->instance);
    vrc_release(&walker->allocator, walker);
}

vrc_status vrc_walker_teleport(vrc_walker *walker, vrc_vec3 position)
{
    if (!walker || !v3_is_within(position, VRC_WALKER_MAX_COORDINATE)) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_walker_params *params = &walker->params;
    const bool crouched = walker->pose.crouched;
    const vrc_vec3 up = walker->pose.wanted_up;
    const double height = crouched ? params->crouch_height : params->height;
    walker->pose = (vrc_walker_pose){
        .capsule = vrc_params_capsule(params, vrc_read_in_frame(walker->wanted_frame, position),
                                      params->radius, height),
        .crouched = crouched,
        .up = up,
        .wanted_up = up};
    vrc_walker_update_frames(walker);
    vrc_scene_sync_place(&walker->sync);
    walker->cache.scene = NULL;
    walker->contacts.count = 0;
    walker->last_motion = d3(0, 0, 0);
    vrc_walker_update_report(walker);
    vrc_walker_update_instance(walker, true);
    return VRC_OK;
}

vrc_status vrc_walker_read_request(const vrc_walker_input *user, float dt, vrc_walker_request *request)
{
    vrc_walker_input *input = &request->input;
    vrc_status status = vrc_read_desc(user, input, sizeof *input, "vrc_walker_input", NULL);
    if (status != VRC_OK) return status;
    if (input->flags & ~(uint64_t)VRC_WALKER_INPUT_FLY) return VRC_ERROR_UNSUPPORTED;
    const bool is_finite = v3_is_finite(input->velocity) && isfinite(input->jump_speed) && isfinite(dt);
    if (!is_finite || dt < 0) return VRC_ERROR_INVALID_ARGUMENT;
    status = vrc_read_filter(input->filter, &request->filter, NULL);
    request->filter.flags = VRC_FILTER_NO_CHARACTERS;
    request->time = double_min(dt, MAX_STEP_TIME);
    return status;
}

static dvec3 clamp_to_range(dvec3 v) { return d3_clamp_components(v, VRC_WALKER_MAX_COORDINATE); }

void vrc_walker_clamp_to_range(vrc_walker_pose *pose)
{
    pose->capsule.base = clamp_to_range(pose->capsule.base);
    pose->inherited_velocity = clamp_to_range(pose->inherited_velocity);
    pose->launch_velocity = clamp_to_range(pose->launch_velocity);
    pose->vertical_speed =
        double_clamp(pose->vertical_speed, -VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE);
}

/* A walker that starts to fly stops falling, and no walker drifts in flight. */
static void update_flight(vrc_walker_pose *pose, bool is_flying)
{
    if (is_flying && pose->ground_state == VRC_AIRBORNE) {
        pose->inherited_velocity = d3(0, 0, 0);
        if (!pose->keeps_momentum) {
            pose->launch_velocity = d3(0, 0, 0);
            pose->vertical_speed = 0;
        }
    }
    pose->keeps_momentum = is_flying;
}

/* Responds to the scene's edits since the last step. */
static void apply_scene_changes(vrc_walker *walker, vrc_walker_context *ctx, dvec3 velocity, double dt)
{
    const vrc_walker_scene *local = &ctx->env.local;
    const vrc_upright_capsule reach = vrc_upright_expanded(&walker->pose.capsule, walker->params.skin);
    ctx->has_edits = vrc_triangle_cache_sync(&walker->cache, local->scene, &local->filter, &reach) ||
                     walker->has_met_one_way;
    walker->has_met_one_way = false;
    if (ctx->has_edits) vrc_walker_follow_deformed_ground(ctx, &walker->sync);
    const bool is_depenetrated = vrc_walker_follow_platforms(ctx, &walker->sync, dt);
    if ((!ctx->has_edits && walker->pose.crush_state == VRC_FREE) || vrc_walker_leave_solid(ctx) ||
        is_depenetrated)
        return;
    vrc_walker_prefetch(ctx, velocity);
    vrc_walker_depenetrate(ctx);
}

VRC_INLINE void open_context(vrc_walker_context *ctx, vrc_walker *walker, const vrc_scene *scene,
                             const vrc_walker_request *request)
{
    *ctx = (vrc_walker_context){
        .env = {.params = &walker->params,
                .local = {.scene = scene,
                          .filter = request->filter,
                          .frame = walker->frame,
                          .cache = &walker->cache,
                          .origin = vrc_one_way_origin_at(&walker->params, &walker->pose.capsule)}},
        .cache = &walker->cache,
        .pose = &walker->pose,
        .contacts = &walker->contacts};
    ctx->env.local.origin.has_met = &walker->has_met_one_way;
}

VRC_INLINE void begin_step(vrc_walker *walker, vrc_walker_context *ctx, vrc_walker_request *request)
{
    vrc_walker_pose *pose = &walker->pose;
    request->start = vrc_to_world(walker->frame, pose->capsule.base);
    pose->turn = 0;
    pose->landing_speed = 0;
    walker->contacts.count = 0;
    update_flight(pose, request->input.flags & VRC_WALKER_INPUT_FLY);
    apply_scene_changes(walker, ctx, vrc_read_in_frame(walker->frame, request->input.velocity),
                        request->time);
    request->has_escaped = d3_max_abs(ctx->escape) > 0;
    if (request->has_escaped)
        request->start = d3_add(request->start, vrc_to_world(walker->frame, ctx->escape));
    if (vrc_walker_has_turned(pose) || !vrc_walker_can_move(pose)) return;

    /* Turning moves the base, but is no part of the velocity. */
    const dvec3 carried = d3_sub(vrc_to_world(walker->frame, pose->capsule.base), request->start);
    vrc_walker_turn_up(walker, ctx);
    request->start = d3_sub(vrc_to_world(walker->frame, pose->capsule.base), carried);
}

/* A fall of no more than two skins, as after a teleport to the floor, is no landing. */
static void finish_landing(vrc_walker *walker, vrc_walker_context *ctx, vrc_instance last_ground, double dt)
{
    vrc_walker_pose *pose = &walker->pose;
    if (pose->ground_state != VRC_AIRBORNE && !vrc_same_instance(pose->contact.id.instance, last_ground))
        vrc_walker_land_on_platform(ctx, &walker->sync, dt);
    if (pose->landing_speed < sqrt(4 * walker->params.gravity * walker->params.skin)) pose->landing_speed = 0;
}

VRC_INLINE void end_step(vrc_walker *walker, vrc_walker_context *ctx, const vrc_walker_request *request,
                         bool has_neighbours)
{
    vrc_walker_pose *pose = &walker->pose;
    vrc_neighbours neighbours; /* Not zeroed, because most steps do not use it. */
    if (has_neighbours) {
        neighbours.self = &walker->member;
        neighbours.dt = request->time;
        neighbours.last_speed = d3_length(d3_from(walker->report.velocity));
        neighbours.capsule.radius = 0;
        ctx->env.neighbours = &neighbours;
        vrc_find_neighbours(&ctx->env, &pose->capsule, pose->ground_state == VRC_AIRBORNE);
    }
    vrc_walker_update_crouch(ctx, request->input.crouch != 0);
    pose->inherited_velocity = clamp_to_range(pose->inherited_velocity);
    const vrc_instance last_ground = pose->contact.id.instance;
    if (vrc_walker_can_move(pose)) vrc_walker_move(ctx, &request->input, request->time);
    if (pose->landing_speed > 0) finish_landing(walker, ctx, last_ground, request->time);
    ctx->env.neighbours = NULL;
    vrc_walker_clamp_to_range(pose);
    walker->last_motion = d3_sub(vrc_to_world(walker->frame, pose->capsule.base), request->start);
    pose->velocity = clamp_to_range(d3_scale(walker->last_motion, 1 / request->time));
    vrc_walker_sync(walker, ctx->env.local.scene);
    vrc_walker_update_report(walker);
}

void vrc_walker_begin_step(vrc_walker *walker, const vrc_scene *scene, vrc_walker_request *request)
{
    vrc_walker_context ctx;
    open_context(&ctx, walker, scene, request);
    begin_step(walker, &ctx, request);
}

void vrc_walker_end_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_request *request,
                         bool has_neighbours)
{
    vrc_walker_context ctx;
    open_context(&ctx, walker, scene, request);
    end_step(walker, &ctx, request, has_neighbours);
}

vrc_status vrc_walker_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_input *input,
                           float dt)
{
    if (!walker || !scene) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_request request;
    const vrc_status status = vrc_walker_read_request(input, dt, &request);
    if (status != VRC_OK || dt == 0) return status;
    vrc_walker_context ctx;
    open_context(&ctx, walker, scene, &request);
    begin_step(walker, &ctx, &request);
    end_step(walker, &ctx, &request, vrc_scene_has_characters(scene));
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
