/* Moving platforms and pushes. The instances' motion since the last step is replayed in substeps that are too
 * short for a surface to tunnel through the walker. */
#include "math/trig.h"
#include "motion/walker/walker_internal.h"

enum { MAX_SUBSTEPS = 4096 };

/* The motion near a walker between two steps. */
typedef struct nearby_motion {
    dvec3 inherited; /* The displacement from the inherited velocity. */
    vrc_instance_motion motions[VRC_MAX_INSTANCE_MOTIONS];
    size_t count;
    double max_travel; /* Bounds the displacement of any instance relative to the walker. */
} nearby_motion;

/* Measures the chord. The arc is at most pi/2 times as long, which the substep length allows for. */
static double max_travel_in(const vrc_instance_motion *moving, const vrc_aabb *box)
{
    double max_distance = 0;
    for (int i = 0; i < 8; i++) {
        const dvec3 corner = d3(i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                                i & 4 ? box->max.z : box->min.z);
        max_distance =
            double_max(max_distance, d3_length(d3_sub(affine_point(&moving->delta, corner), corner)));
    }
    return max_distance;
}

/* Finds the instances that moved within `margin` of the walker. */
static void find_moving_instances(const vrc_walker_context *ctx, uint64_t revision, double margin,
                                  nearby_motion *n)
{
    const vrc_local_scene *local = &ctx->env.local;
    const vrc_upright_capsule region = vrc_upright_expanded(&ctx->pose->capsule, margin);
    const vrc_aabb box = vrc_upright_bounds(&region), body = vrc_upright_bounds(&ctx->pose->capsule);
    n->count = vrc_find_instance_motions(local->scene, revision, &box, &local->filter, n->motions);
    double max_distance = 0;
    for (size_t i = 0; i < n->count; i++)
        max_distance = double_max(max_distance, max_travel_in(&n->motions[i], &body));
    n->max_travel = max_distance + d3_length(n->inherited);
}

static void find_nearby_motion(const vrc_walker_context *ctx, uint64_t revision, double dt, nearby_motion *n)
{
    n->inherited = d3_scale(ctx->pose->inherited_velocity, dt);
    n->count = 0;
    n->max_travel = d3_length(n->inherited);
    if (revision == ctx->cache->revision) return;

    /* Those instances may carry or push the walker to other moving instances. */
    const double radius = ctx->pose->capsule.radius;
    find_moving_instances(ctx, revision, radius, n);
    if (n->max_travel > radius / 2) find_moving_instances(ctx, revision, radius + n->max_travel, n);
}

/* Whether the walker stood on a face of the instance before it moved. */
static bool was_standing_on(const vrc_walker_context *ctx, const vrc_instance_motion *moving)
{
    const vrc_local_scene *local = &ctx->env.local;
    vrc_walker_env before = {
        ctx->env.params,
        {.scene = local->scene, .filter = local->filter, .motions = moving, .motion_count = 1}};
    before.local.filter.only = moving->instance;
    const vrc_ground_approach approach = {.height = ctx->pose->capsule.base.y};
    vrc_ground_result below;
    vrc_find_ground(&before, &ctx->pose->capsule, &approach, &below);
    return below.has_ground && !below.ground.on_edge;
}

/* Where a platform is level with static ground, the ground contact may be on either. */
static const vrc_instance_motion *find_platform(const vrc_walker_context *ctx, const nearby_motion *n)
{
    if (ctx->pose->ground_state == VRC_AIRBORNE) return NULL;
    for (size_t i = 0; i < n->count; i++)
        if (vrc_same_instance(n->motions[i].instance, ctx->pose->contact.id.instance)) return &n->motions[i];
    for (size_t i = 0; i < n->count; i++)
        if (was_standing_on(ctx, &n->motions[i])) return &n->motions[i];
    return NULL;
}

/* Carries the centre of the lower hemisphere, so that the walker stays on a platform that tilts. */
static dvec3 carry(vrc_walker_pose *pose, const vrc_instance_motion *platform, double start, double end)
{
    const affine map = vrc_instance_motion_between(platform, start, end);
    const dvec3 center = d3_add(pose->capsule.base, d3(0, pose->capsule.radius, 0));
    const dvec3 motion = d3_sub(affine_point(&map, center), center);
    pose->contact.point = d3_sub(affine_point(&map, pose->contact.point), motion);
    pose->turn += vrc_atan2(map.z.x - map.x.z, map.x.x + map.z.z);
    return motion;
}

bool vrc_walker_follow_platforms(vrc_walker_context *ctx, uint64_t revision, double dt, dvec3 *carried)
{
    vrc_walker_pose *pose = ctx->pose;
    if (pose->crush_state == VRC_PINNED || pose->crush_state == VRC_STUCK) return false;
    nearby_motion n;
    find_nearby_motion(ctx, revision, dt, &n);
    if (n.count == 0 && n.max_travel == 0) return false;

    vrc_local_scene *local = &ctx->env.local;
    const vrc_instance_motion *platform = find_platform(ctx, &n);
    const int substeps =
        (int)double_min(n.max_travel / ctx->env.params->max_substep_distance + 1, MAX_SUBSTEPS);
    const dvec3 inherited = vrc_clamp_to_substep(ctx->env.params, d3_scale(n.inherited, 1.0 / substeps));
    const double height = pose->capsule.base.y;
    local->motions = n.motions;
    for (int i = 1; i <= substeps && pose->crush_state != VRC_PINNED; i++) {
        const double start = (double)(i - 1) / substeps, end = (double)i / substeps;
        const dvec3 motion = platform ? carry(pose, platform, start, end) : inherited;
        local->time_fraction = end;
        local->motion_count = i < substeps ? n.count : 0;
        vrc_walker_resolve_push(ctx, motion);
        if (platform) *carried = d3_add(*carried, motion);
    }
    local->motions = NULL;
    local->motion_count = 0;

    const bool hit_ceiling = pose->capsule.base.y - height < n.inherited.y / 2;
    if (hit_ceiling) pose->inherited_velocity.y = double_min(pose->inherited_velocity.y, 0);
    return true;
}
