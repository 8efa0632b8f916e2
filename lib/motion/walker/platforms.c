/* Moving platforms and pushes. The instances' motion since the last step is replayed in substeps that are too
 * short for a surface to tunnel through the walker. */
#include "math/trig.h"
#include "motion/walker/walker_internal.h"

enum { MAX_SUBSTEPS = 4096 };

static bool read_shape(const void *object, size_t index, vrc_capsule *shape)
{
    *shape = vrc_capsule_of_upright(object);
    return index == 0;
}

/* Looks for the movers within `margin` of the walker. Returns a bound on how far one travels there. */
static double find_movers(const vrc_upright_capsule *capsule, double margin, vrc_local_scene *moving)
{
    const vrc_upright_capsule region = vrc_upright_expanded(capsule, margin);
    const vrc_aabb body = vrc_upright_bounds(capsule);
    if (!vrc_local_scene_set_region(moving, vrc_upright_bounds(&region))) return 0;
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
static bool was_standing_on(const vrc_walker_context *ctx, vrc_instance mover)
{
    vrc_walker_env before = ctx->env;
    before.local.cache = NULL;
    before.local.filter.only = mover;
    const vrc_ground_approach approach = {.height = ctx->pose->capsule.base.y};
    vrc_ground_result below;
    vrc_find_ground(&before, &ctx->pose->capsule, &approach, &below);
    return below.has_ground && !below.ground.on_edge;
}

/* Where a platform is level with static ground, the ground contact may be on either. */
static bool find_platform(const vrc_walker_context *ctx, vrc_instance_path *path)
{
    const vrc_walker_pose *pose = ctx->pose;
    if (pose->ground_state == VRC_AIRBORNE) return false;
    if (vrc_local_scene_path(ctx->env.local.moving, pose->contact.id.instance, path)) return true;
    const vrc_upright_capsule feet = {pose->capsule.base, pose->capsule.radius, 2 * pose->capsule.radius};
    vrc_scene_part part;
    vrc_scene_part_first(&part, ctx->env.local.moving,
                         aabb_expanded(vrc_upright_bounds(&feet), (float)ctx->env.params->skin));
    while (vrc_scene_part_next(&part)) {
        if (!was_standing_on(ctx, part.path->instance)) continue;
        *path = *part.path;
        return true;
    }
    return false;
}

/* Carries the centre of the lower hemisphere, so that the walker stays on a platform that tilts. */
static dvec3 carry(vrc_walker_pose *pose, vrc_instance_path *platform, double start, double end)
{
    const affine map = vrc_instance_path_between(platform, start, end);
    const dvec3 center = d3_add(pose->capsule.base, d3(0, pose->capsule.radius, 0));
    const dvec3 motion = d3_sub(affine_point(&map, center), center);
    pose->contact.point = d3_sub(affine_point(&map, pose->contact.point), motion);
    pose->turn += vrc_atan2(map.z.x - map.x.z, map.x.x + map.z.z);
    return motion;
}

bool vrc_walker_follow_platforms(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt,
                                 dvec3 *carried)
{
    vrc_walker_pose *pose = ctx->pose;
    const dvec3 drift = d3_scale(pose->inherited_velocity, dt);
    if (pose->crush_state == VRC_PINNED || pose->crush_state == VRC_STUCK ||
        (!ctx->has_edits && d3_max_abs(drift) == 0))
        return false;
    vrc_walker_scene *local = &ctx->env.local;
    const vrc_upright_capsule capsule = pose->capsule;
    vrc_local_scene moving;
    vrc_local_scene_open(&moving, local->scene, sync, &local->filter, read_shape, &capsule);

    /* The first movers may carry or push the walker to others. */
    double travel =
        find_movers(&capsule, ctx->env.params->skin + d3_length(drift), &moving) + d3_length(drift);
    if (travel == 0) return false;
    travel = find_movers(&capsule, capsule.radius + travel, &moving) + d3_length(drift);

    local->moving = &moving;
    local->time = 0;
    vrc_instance_path platform;
    const bool is_riding = find_platform(ctx, &platform);
    const int substeps = (int)double_min(travel / ctx->env.params->max_substep_distance + 1, MAX_SUBSTEPS);
    const dvec3 inherited = vrc_clamp_to_substep(ctx->env.params, d3_scale(drift, 1.0 / substeps));
    for (int i = 1; i <= substeps && pose->crush_state != VRC_PINNED; i++) {
        const double start = (double)(i - 1) / substeps, end = (double)i / substeps;
        const dvec3 motion = is_riding ? carry(pose, &platform, start, end) : inherited;
        local->time = end;
        if (i == substeps) local->moving = NULL;
        vrc_walker_resolve_push(ctx, motion);
        if (is_riding) *carried = d3_add(*carried, motion);
    }
    local->moving = NULL;

    const bool hit_ceiling = pose->capsule.base.y - capsule.base.y < drift.y / 2;
    if (hit_ceiling) pose->inherited_velocity.y = double_min(pose->inherited_velocity.y, 0);
    return true;
}

void vrc_walker_sync(vrc_walker *walker, const vrc_scene *scene)
{
    vrc_scene_sync_update(&walker->sync, scene);
    if (walker->pose.ground_state != VRC_AIRBORNE)
        vrc_scene_sync_anchor(&walker->sync, walker->pose.contact.id.instance);
}
