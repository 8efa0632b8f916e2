/* Moving platforms and pushes. The movers' paths since the last step are replayed in substeps that are too
 * short for a surface to tunnel through the walker. */
#include "math/trig.h"
#include "motion/walker/walker_internal.h"
#include "scene/edits.h"

enum { MAX_SUBSTEPS = 4096 };

/* In radii: the longest move of a substep once there are that many, and the deepest overlap that is left to
 * the first push. */
static const double MAX_CARRY = 0.5, MAX_START_DEPTH = 1.0 / 16;

/* What moves the walker before it walks. */
typedef struct transport {
    vrc_local_scene moving;
    vrc_instance_path platform;
    bool is_riding; /* If not, the walker drifts. */
    dvec3 drift;    /* The displacement by its momentum. */
    double time;    /* The seconds that the platform's moves, or the drift, stand for. */
} transport;

static bool read_shape(const void *object, size_t index, vrc_capsule *shape)
{
    *shape = vrc_region_round(*(const vrc_region *)object);
    return index == 0;
}

/* Looks for the movers within `margin` of the walker. Returns a bound on how far one travels there. */
static double find_movers(const affine *frame, const vrc_upright_capsule *capsule, double margin,
                          vrc_local_scene *moving)
{
    const vrc_upright_capsule region = vrc_upright_expanded(capsule, margin);
    const vrc_aabb body = vrc_capsule_world_aabb(frame, capsule);
    if (!vrc_local_scene_set_region(moving, vrc_capsule_world_aabb(frame, &region))) return 0;
    double max_travel = 0;
    vrc_scene_part part;
    vrc_scene_part_first(&part, moving, moving->region);
    while (vrc_scene_part_next(&part)) {
        double travel;
        vrc_instance_path_max_speeds(part.path, &body, &travel, NULL);
        max_travel = double_max(max_travel, travel);
    }
    return max_travel;
}

/* Whether the walker stood on a face of a mover before it moved. */
static bool was_standing_on(const vrc_walker_context *ctx, const transport *t, vrc_instance mover)
{
    vrc_walker_env before = ctx->env;
    before.local.moving = &t->moving;
    before.local.parts = VRC_ONE_MOVER;
    before.local.mover = mover;
    const vrc_ground_approach approach = {.height = ctx->pose->capsule.base.y};
    vrc_ground_result below;
    vrc_find_ground(&before, &ctx->pose->capsule, &approach, &below);
    return below.has_ground && !below.ground.on_edge;
}

/* Where a platform is level with static ground, the ground contact may be on either. */
static bool find_level_platform(const vrc_walker_context *ctx, transport *t)
{
    const vrc_upright_capsule *capsule = &ctx->pose->capsule;
    const vrc_upright_capsule feet = {capsule->base, capsule->radius, 2 * capsule->radius};
    vrc_scene_part part;
    vrc_scene_part_first(
        &part, &t->moving,
        aabb_expanded(vrc_capsule_world_aabb(ctx->env.local.frame, &feet), (float)ctx->env.params->skin));
    while (vrc_scene_part_next(&part)) {
        if (!was_standing_on(ctx, t, part.path->instance)) continue;
        t->platform = *part.path;
        return true;
    }
    return false;
}

/* Decides between riding and drifting. In the air, the clock goes on counting the moves of the last ground.
 * The walker drifts in step with them, so it keeps its place among the walls of a vehicle. */
static void choose_transport(vrc_walker_context *ctx, transport *t, double dt)
{
    vrc_walker_pose *pose = ctx->pose;
    const bool is_grounded = pose->ground_state != VRC_AIRBORNE,
               was_at_rest = pose->ground_clock.last_moves == 0;
    const bool has_moved =
        vrc_local_scene_path(&t->moving, pose->contact.id.instance, &t->platform) ||
        (is_grounded && ctx->has_edits && vrc_walker_can_move(pose) && find_level_platform(ctx, t));
    const uint32_t moves = has_moved ? t->platform.move_count : 0;
    const double tick =
        has_moved || !was_at_rest ? vrc_move_clock_advance(&pose->ground_clock, moves, dt) : 0;
    t->time = tick > 0 ? moves * tick : dt;
    t->is_riding = is_grounded && has_moved;
    if (is_grounded && tick == 0) pose->inherited_velocity = d3(0, 0, 0);
    if (is_grounded)
        vrc_walker_hold_ground(ctx, t->is_riding ? &t->platform : NULL, t->time, dt, was_at_rest);

    const bool is_airborne = pose->ground_state == VRC_AIRBORNE;
    t->is_riding &= !is_airborne;
    t->drift =
        is_airborne && vrc_walker_can_move(pose) ? d3_scale(pose->inherited_velocity, t->time) : d3(0, 0, 0);
}

/* Carries the centre of the lower hemisphere, so that the walker stays on a platform that tilts. */
static dvec3 carry(vrc_walker_context *ctx, vrc_instance_path *platform, double start, double end)
{
    vrc_walker_pose *pose = ctx->pose;
    const affine map = vrc_path_in_frame(ctx->env.local.frame, platform, start, end);
    const dvec3 center = vrc_region_of(&pose->capsule).a;
    const dvec3 motion = d3_sub(affine_point(&map, center), center);
    pose->contact.point = d3_sub(affine_point(&map, pose->contact.point), motion);
    pose->turn += vrc_atan2(map.z.x - map.x.z, map.x.x + map.z.z);
    return motion;
}

/* A walker that is crushed inside a vehicle stays aboard, until something static is in its way. */
static bool carry_pinned(vrc_walker_context *ctx, const transport *t, dvec3 motion)
{
    vrc_walker_pose *pose = ctx->pose;
    vrc_walker_scene level = ctx->env.local;
    level.moving = &t->moving;
    level.parts = VRC_STATIC_PART;
    vrc_upright_capsule moved = pose->capsule;
    moved.base = d3_add(moved.base, motion);
    if (vrc_walker_scene_overlap(&level, &moved, ctx->env.params->linear_slop, NULL)) return false;
    pose->capsule = moved;
    pose->contact.point = d3_add(pose->contact.point, motion);
    return true;
}

/* Returns the displacement that the walker would have had with nothing in its way. */
static dvec3 replay(vrc_walker_context *ctx, transport *t, double travel)
{
    vrc_walker_pose *pose = ctx->pose;
    vrc_walker_scene *local = &ctx->env.local;
    const vrc_walker_params *params = ctx->env.params;
    const int substeps = (int)double_min(travel / params->max_substep_distance + 1, MAX_SUBSTEPS);
    dvec3 total = d3(0, 0, 0);
    vrc_upright_capsule before;
    local->origin.capsule = &before;
    for (int i = 1; i <= substeps; i++) {
        const double start = (double)(i - 1) / substeps, end = (double)i / substeps;
        dvec3 motion =
            t->is_riding ? carry(ctx, &t->platform, start, end) : d3_scale(t->drift, 1.0 / substeps);
        const double length = d3_length(motion), max_length = MAX_CARRY * pose->capsule.radius;
        if (length > max_length) motion = d3_scale(motion, max_length / length);
        total = d3_add(total, motion);
        before = pose->capsule;
        local->origin.time = start;
        local->time = end;
        local->moving = i < substeps ? &t->moving : NULL;
        if (vrc_walker_can_move(pose)) vrc_walker_resolve_push(ctx, motion, travel / substeps);
        if (!vrc_walker_can_move(pose) && !(t->is_riding && carry_pinned(ctx, t, motion))) break;
    }
    local->origin.capsule = &pose->capsule;
    local->origin.time = 1;
    return total;
}

/* Remembers a mover that the walker touches, other than its ground, so that it can be anchored, and lists it
 * as a contact. */
static void find_pusher(vrc_walker_context *ctx, const transport *t)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_walker_params *params = ctx->env.params;
    vrc_walker_scene movers = ctx->env.local;
    movers.moving = &t->moving;
    movers.time = 1;
    movers.parts = VRC_MOVERS;
    vrc_upright_capsule reach = vrc_upright_expanded(&pose->capsule, params->skin);
    if (t->is_riding && vrc_same_instance(t->platform.instance, pose->contact.id.instance))
        reach.base.y += 2 * params->skin;
    vrc_world_dtriangle nearest;
    if (!vrc_walker_scene_overlap(&movers, &reach, params->linear_slop, &nearest)) return;
    pose->pusher = nearest.id.instance;
    vrc_separation separation;
    vrc_upright_separation(&nearest, &pose->capsule, INFINITY, &separation);
    if (separation.normal.y < params->slope_cos)
        vrc_contact_list_add_triangle(ctx->contacts, &pose->capsule, &nearest);
}

/* An instance may have been added or teleported into the walker, or the walker into it. */
static void depenetrate_at_start(vrc_walker_context *ctx)
{
    const vrc_upright_capsule *capsule = &ctx->pose->capsule;
    const vrc_upright_capsule inner = vrc_upright_expanded(capsule, -MAX_START_DEPTH * capsule->radius);
    if (ctx->has_edits && ctx->pose->crush_state == VRC_FREE &&
        vrc_walker_scene_overlap(&ctx->env.local, &inner, ctx->env.params->linear_slop, NULL))
        vrc_walker_depenetrate(ctx);
}

static bool follow(vrc_walker_context *ctx, transport *t, double dt)
{
    vrc_walker_pose *pose = ctx->pose;
    vrc_walker_scene *local = &ctx->env.local;
    const vrc_upright_capsule capsule = pose->capsule;
    choose_transport(ctx, t, dt);
    const double drift = d3_length(t->drift);
    if (!ctx->has_edits && drift == 0) return false;

    /* The first movers may carry or push the walker to others. */
    double travel = find_movers(local->frame, &capsule, ctx->env.params->skin + drift, &t->moving) + drift;
    if (travel == 0) {
        if (t->is_riding) pose->inherited_velocity = d3(0, 0, 0);
        return false;
    }
    travel = find_movers(local->frame, &capsule, capsule.radius + travel, &t->moving) + drift;
    if (!vrc_walker_can_move(pose) && !(t->is_riding && was_standing_on(ctx, t, t->platform.instance)))
        return false;

    local->moving = &t->moving;
    depenetrate_at_start(ctx);
    t->is_riding &= vrc_walker_can_move(pose) || pose->ground_state != VRC_AIRBORNE;
    const bool could_move = vrc_walker_can_move(pose);
    const dvec3 start = pose->capsule.base, unobstructed = replay(ctx, t, travel);
    local->moving = NULL;

    if (t->is_riding) vrc_walker_inherit_velocity(ctx, &t->platform, t->time);
    if (t->time > 0)
        vrc_walker_take_momentum(pose, d3_sub(d3_sub(pose->capsule.base, start), unobstructed), t->time);
    if (vrc_walker_can_move(pose)) find_pusher(ctx, t);
    return could_move;
}

bool vrc_walker_follow_platforms(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt)
{
    vrc_walker_scene *local = &ctx->env.local;
    vrc_walker_pose *pose = ctx->pose;

    /* The usual step, on ground at rest in a level where nothing has been edited, needs no local scene. */
    if (!ctx->has_edits && pose->ground_state != VRC_AIRBORNE && pose->ground_clock.last_moves == 0 &&
        sync->scene == local->scene && vrc_scene_level_revision(local->scene) <= sync->revision) {
        pose->inherited_velocity = d3(0, 0, 0);
        vrc_walker_hold_ground(ctx, NULL, dt, dt, true);
        return false;
    }
    const vrc_region shape = vrc_world_region(local->frame, &ctx->pose->capsule);
    transport t;
    vrc_local_scene_open(&t.moving, local->scene, sync, &local->filter, read_shape, &shape);
    t.moving.gravity = vrc_to_world(local->frame, d3(0, -ctx->env.params->gravity, 0));
    local->origin.moving = &t.moving;
    const bool is_depenetrated = follow(ctx, &t, dt);
    local->origin.moving = NULL;
    return is_depenetrated;
}

void vrc_walker_land_on_platform(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_scene *scene = ctx->env.local.scene;
    vrc_instance_path path;
    if (sync->scene != scene ||
        !vrc_instance_path_open(&path, scene, pose->contact.id.instance, sync->revision, NULL))
        return;
    vrc_walker_inherit_velocity(ctx, &path, dt);
    pose->landing_speed =
        (float)double_clamp(pose->landing_speed + pose->inherited_velocity.y, 0, VRC_WALKER_MAX_COORDINATE);
}

void vrc_walker_sync(vrc_walker *walker, const vrc_scene *scene)
{
    vrc_scene_sync_update(&walker->sync, scene);
    vrc_scene_sync_anchor(&walker->sync, walker->pose.contact.id.instance);
    if (walker->pose.pusher.generation) vrc_scene_sync_anchor(&walker->sync, walker->pose.pusher);
}
