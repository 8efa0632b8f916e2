/* Changes of the up direction. The capsule turns in substeps, and the pose is rewritten in each new frame. */
#include "motion/walker/walker_internal.h"

/* Half a turn takes 63 at the default size. What is left goes on in the next step. */
enum { MAX_TURN_SUBSTEPS = 1024 };

void vrc_walker_update_frames(vrc_walker *walker)
{
    walker->frame = vrc_frame_of(walker->pose.up, &walker->frame_storage);
    walker->wanted_frame = vrc_frame_of(walker->pose.wanted_up, &walker->wanted_frame_storage);
    vrc_triangle_cache_empty(&walker->cache);
}

static dvec3 reframe(const affine *from, const affine *to, dvec3 v)
{
    return vrc_to_frame(to, vrc_to_world(from, v));
}

/* Rewrites the pose and its frame for another up direction. The point of the axis that is `pivot` above the
 * base keeps its place. In the air, the momentum keeps its direction in the world. */
static void set_frame(vrc_walker *walker, vrc_vec3 up, double pivot)
{
    vrc_walker_pose *pose = &walker->pose;
    affine storage;
    const affine *from = vrc_frame_of(pose->up, &storage);
    pose->up = up;
    vrc_walker_update_frames(walker);
    const affine *to = walker->frame;

    const dvec3 lift = d3(0, pivot, 0);
    pose->capsule.base = d3_sub(reframe(from, to, d3_add(pose->capsule.base, lift)), lift);
    pose->contact.point = reframe(from, to, pose->contact.point);
    if (pose->ground_state != VRC_WEDGED) pose->contact.normal = reframe(from, to, pose->contact.normal);
    pose->inherited_velocity = reframe(from, to, pose->inherited_velocity);

    const bool is_airborne = pose->ground_state == VRC_AIRBORNE;
    const dvec3 own =
        reframe(from, to,
                d3(pose->launch_velocity.x, is_airborne ? pose->vertical_speed : 0, pose->launch_velocity.z));
    pose->launch_velocity = d3(own.x, 0, own.z);
    if (is_airborne) {
        pose->vertical_speed = own.y;
    } else if (pose->contact.normal.y < walker->params.slope_cos) {
        vrc_walker_leave_ground(pose, own.y);
    }
}

/* The next direction on the way from the pose's up to the wanted one, at most `max_angle` further. */
static vrc_vec3 next_up(const vrc_walker_pose *pose, double max_angle)
{
    const dvec3 up = d3_from(pose->up), wanted = d3_from(pose->wanted_up);
    if (d3_length(d3_sub(wanted, up)) <= max_angle) return pose->wanted_up;
    const dvec3 aside = d3_unit_or(d3_cross(d3_cross(up, wanted), up), d3_perpendicular(up));
    return d3_round(d3_unit_or(d3_add_scaled(up, aside, max_angle), up));
}

/* Turns about the centre of the lower sphere, and slides out of what the capsule then overlaps. */
static bool try_turn(vrc_walker *walker, vrc_walker_context *ctx)
{
    vrc_walker_pose *pose = &walker->pose;
    const vrc_walker_pose before = *pose;
    const double radius = pose->capsule.radius, reach = walker->params.max_substep_distance;
    set_frame(walker, next_up(pose, reach / double_max(pose->capsule.height - 2 * radius, radius)), radius);
    ctx->env.local.frame = walker->frame;

    const vrc_slide slide = {pose->capsule, d3(0, 0, 0), 2 * reach, false, NULL};
    vrc_slide_result end;
    if (vrc_slide_capsule(&ctx->env, &slide, &end)) {
        pose->contact.point = d3_add(pose->contact.point, d3_sub(end.base, pose->capsule.base));
        pose->capsule.base = end.base;
        return true;
    }
    *pose = before;
    vrc_walker_update_frames(walker);
    return false;
}

void vrc_walker_turn_up(vrc_walker *walker, vrc_walker_context *ctx)
{
    const vrc_walker_pose *pose = &walker->pose;
    for (int i = 0; i < MAX_TURN_SUBSTEPS && !vrc_walker_has_turned(pose); i++) {
        if (try_turn(walker, ctx)) continue;
        if (v3_dot(pose->up, pose->wanted_up) >= 0) break;
        /* With no room to turn over, the capsule's ends change roles. */
        set_frame(walker, v3_negate(pose->up), pose->capsule.height / 2);
    }
    ctx->env.local.frame = walker->frame;
}

vrc_status vrc_walker_set_up(vrc_walker *walker, vrc_vec3 up)
{
    if (!walker || !v3_is_finite(up) || !(d3_length(d3_from(up)) > 0)) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_pose *pose = &walker->pose;
    pose->wanted_up = d3_round(d3_unit_or(d3_from(up), d3(0, 1, 0)));
    walker->wanted_frame = vrc_frame_of(pose->wanted_up, &walker->wanted_frame_storage);
    if (!walker->sync.scene) {
        set_frame(walker, pose->wanted_up, walker->params.skin);
        vrc_walker_clamp_to_range(pose);
        vrc_walker_update_report(walker);
        vrc_walker_update_instance(walker, true);
    }
    return VRC_OK;
}
