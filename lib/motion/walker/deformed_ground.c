/* Ground that is refitted can rise past the walker in one step. Depenetration would then leave it below. */
#include "motion/walker/can_stand.h"
#include "scene/edits.h"

static bool accept_one(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)instance;
    return triangle == *(const uint32_t *)user;
}

static bool has_new_mesh(const vrc_scene_sync *sync, vrc_instance instance)
{
    const vrc_history *history = vrc_scene_history(sync->scene, instance);
    return history && history->mesh_set_at > sync->revision;
}

typedef struct unchanged_filter {
    const vrc_filter *filter;
    const vrc_scene_sync *sync;
} unchanged_filter;

/* Leaves out all that has a new mesh, since the next tile of the ground may have risen too. */
static bool accept_unchanged(void *user, vrc_instance instance, uint32_t triangle)
{
    const unchanged_filter *u = user;
    return !has_new_mesh(u->sync, instance) &&
           (!u->filter->accept || u->filter->accept(u->filter->user, instance, triangle));
}

/* The point over or under the contact that is in its triangle's plane. In another mesh, that triangle may be
 * elsewhere, and then it is the contact itself. */
static dvec3 expected_contact(const vrc_walker_context *ctx)
{
    const vrc_walker_scene *local = &ctx->env.local;
    vrc_ground_contact contact = ctx->pose->contact;
    const vrc_filter filter = {.struct_size = sizeof filter,
                               .only = contact.id.instance,
                               .accept = accept_one,
                               .user = &contact.id.triangle};
    vrc_hit hit;
    if (!vrc_scene_closest_point(local->scene, vrc_round_to_world(local->frame, contact.point), INFINITY,
                                 &filter, &hit))
        return contact.point;
    const dvec3 moved = d3_sub(vrc_read_in_frame(local->frame, hit.position), contact.point);
    if (d3_length(d3(moved.x, 0, moved.z)) > fabs(moved.y) + ctx->env.params->height) return contact.point;
    const dvec3 normal = vrc_read_in_frame(local->frame, hit.face_normal);
    contact.point.y +=
        fabs(normal.y) >= ctx->env.params->slope_cos ? d3_dot(moved, normal) / normal.y : moved.y;
    return contact.point;
}

/* Finds the instance's surface that is nearest to the expected contact, straight above or below it. */
static bool find_new_contact(const vrc_walker_context *ctx, vrc_ground_contact *contact)
{
    const vrc_walker_scene *local = &ctx->env.local;
    vrc_filter filter = local->filter;
    filter.only = ctx->pose->contact.id.instance;
    const dvec3 expected = expected_contact(ctx);
    float nearest = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        const vrc_ray ray = {vrc_round_to_world(local->frame, expected), 0,
                             vrc_round_to_world(local->frame, d3(0, side, 0)), nearest};
        vrc_hit hit;
        if (!vrc_scene_cast_ray(local->scene, &ray, &filter, &hit)) continue;
        const dvec3 normal = vrc_read_in_frame(local->frame, hit.normal);
        *contact = (vrc_ground_contact){d3(expected.x, expected.y + side * (double)hit.t, expected.z),
                                        normal.y < 0 ? d3_negate(normal) : normal,
                                        {hit.instance, hit.triangle}};
        nearest = hit.t;
        if (nearest == 0) break;
    }
    return nearest < INFINITY;
}

/* Whether the smallest capsule can rise to a height without passing an instance that kept its mesh. */
static bool can_rise_to(const vrc_walker_context *ctx, const vrc_scene_sync *sync, double height)
{
    const vrc_upright_capsule *capsule = &ctx->pose->capsule;
    const double radius = capsule->radius / 2;
    const vrc_upright_capsule column = {capsule->base, radius, height - capsule->base.y + 2 * radius};
    vrc_walker_scene others = ctx->env.local;
    others.filter.accept = accept_unchanged;
    others.filter.user = &(unchanged_filter){&ctx->env.local.filter, sync};
    others.cache = NULL;
    return !vrc_walker_scene_overlap(&others, &column, ctx->env.params->linear_slop, NULL);
}

/* The height of the base on the new ground, whose neighbouring triangles may be higher than the contact's
 * plane. */
static double resting_height(const vrc_walker_context *ctx, const vrc_ground_contact *contact)
{
    vrc_walker_env env = ctx->env;
    env.local.filter.only = contact->id.instance;
    env.local.cache = NULL;
    env.local.origin.capsule = NULL;
    const vrc_upright_capsule *capsule = &ctx->pose->capsule;
    const vrc_ground_approach approach = {contact->point.y, capsule->radius, contact, d3(0, 0, 0)};
    vrc_ground_result below;
    vrc_find_ground(&env, capsule, &approach, &below);
    return below.has_ground ? below.ground.height : contact->point.y + capsule->radius;
}

void vrc_walker_follow_deformed_ground(vrc_walker_context *ctx, const vrc_scene_sync *sync)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_walker_scene *local = &ctx->env.local;
    if (pose->ground_state == VRC_AIRBORNE || sync->scene != local->scene) return;
    vrc_ground_contact contact = pose->contact;
    if (!has_new_mesh(sync, contact.id.instance) || !find_new_contact(ctx, &contact)) return;
    if (contact.normal.y < ctx->env.params->slope_cos) contact.normal = d3(0, 1, 0);
    const double height = resting_height(ctx, &contact);
    if (height <= pose->capsule.base.y || !can_rise_to(ctx, sync, height)) return;
    pose->capsule.base.y = height;
    pose->contact = contact;
    if (!vrc_walker_scene_overlap(local, &pose->capsule, ctx->env.params->linear_slop, NULL)) return;

    /* Only the smallest capsule is known to be on the right side of everything. It regrows from there. */
    const double radius = ctx->env.params->radius / 2 + ctx->env.params->skin;
    pose->capsule = (vrc_upright_capsule){pose->capsule.base, radius, 2 * radius};
    pose->crush_state = VRC_SQUEEZED;
}
