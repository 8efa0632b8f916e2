/* The velocity that a walker gets from its ground or a launch, and loses to walls and braking. The ground
 * pushes and never pulls. */
#include "motion/walker/plane_solver.h"
#include "motion/walker/walker_internal.h"

/* The walker follows ground that starts to descend, if a free fall would catch up with it before the gap is
 * this many heights. That keeps a rider on a lift that starts at full speed. Ground that tilts away, such as
 * a trapdoor, gets the smaller gap. */
static const double MAX_LIFT_GAP = 0.75, MAX_TILT_GAP = 0.03;

/* In radians per second. */
static const double MIN_TILT_RATE = 0.25;

/* The time that a first move stands for is unknown. It is taken to be at least a common fixed tick. */
static const double MIN_FIRST_TICK = 1.0 / 50;

static bool is_tilting(dvec3 spin, double time)
{
    return d3_length(d3(spin.x, 0, spin.z)) > MIN_TILT_RATE * time;
}

void vrc_walker_hold_ground(vrc_walker_context *ctx, vrc_instance_path *platform, double time, double dt,
                            bool was_at_rest)
{
    const vrc_walker_params *params = ctx->env.params;
    vrc_walker_pose *pose = ctx->pose;
    const double free_fall = pose->vertical_speed - params->gravity * dt;
    double ground_speed = pose->inherited_velocity.y;
    if (platform && params->gravity > 0 && vrc_walker_can_move(pose)) {
        const dvec3 center = vrc_region_of(&pose->capsule).a;
        const affine map = vrc_path_in_frame(ctx->env.local.frame, platform, 0, 1);
        const double rise = affine_point(&map, center).y - center.y;
        ground_speed = rise / time;
        dvec3 spin;
        vrc_path_velocity_in_frame(ctx->env.local.frame, platform, 0, center, &spin);
        const double max_gap = params->height * (is_tilting(spin, time) ? MAX_TILT_GAP : MAX_LIFT_GAP);
        const double lag = free_fall - (was_at_rest ? rise / double_max(time, MIN_FIRST_TICK) : ground_speed);
        if (lag > sqrt(2 * params->gravity * max_gap)) {
            pose->ground_state = VRC_AIRBORNE;
            pose->inherited_velocity.y = 0;
            return;
        }
    }
    pose->vertical_speed = double_max(free_fall, double_min(ground_speed, 0));
}

/* Ground that tilts away also recedes sideways, along its normal. The walker does not inherit that. */
void vrc_walker_inherit_velocity(vrc_walker_context *ctx, vrc_instance_path *platform, double time)
{
    vrc_walker_pose *pose = ctx->pose;
    dvec3 spin;
    dvec3 velocity = d3_scale(
        vrc_path_velocity_in_frame(ctx->env.local.frame, platform, 1, pose->capsule.base, &spin), 1 / time);
    const affine map = vrc_path_in_frame(ctx->env.local.frame, platform, 0, 1);
    const dvec3 normal = d3_unit_or(affine_direction(&map, pose->contact.normal), d3(0, 1, 0));
    if (is_tilting(spin, time) && normal.y > 0) {
        const double receding = double_min(double_max(d3_dot(velocity, normal), velocity.y / normal.y), 0);
        velocity = d3_add_scaled(velocity, d3(normal.x, 0, normal.z), -receding);
    }
    pose->inherited_velocity = velocity;
}

void vrc_walker_take_momentum(vrc_walker_pose *pose, dvec3 push, double time)
{
    const dvec3 normal = d3_unit_or(push, d3(0, 0, 0));
    const double taken = double_clamp(-d3_dot(pose->inherited_velocity, normal), 0, d3_length(push) / time);
    pose->inherited_velocity = d3_add_scaled(pose->inherited_velocity, normal, taken);
}

void vrc_walker_leave_ground(vrc_walker_pose *pose, double speed)
{
    pose->ground_state = VRC_AIRBORNE;
    if (pose->inherited_velocity.y < 0)
        pose->inherited_velocity.y = double_max(pose->inherited_velocity.y, pose->vertical_speed);
    pose->vertical_speed = speed;
}

dvec3 vrc_walker_momentum(const vrc_walker_pose *pose)
{
    if (pose->ground_state != VRC_AIRBORNE) return pose->launch_velocity;
    return d3_add(d3(pose->launch_velocity.x, pose->vertical_speed, pose->launch_velocity.z),
                  pose->inherited_velocity);
}

dvec3 vrc_walker_brake(vrc_walker_context *ctx, bool is_flying, double time)
{
    const vrc_walker_params *params = ctx->env.params;
    vrc_walker_pose *pose = ctx->pose;
    const bool is_airborne = pose->ground_state == VRC_AIRBORNE, is_vertical = is_flying && is_airborne;
    const dvec3 before =
        d3(pose->launch_velocity.x, is_vertical ? pose->vertical_speed : 0, pose->launch_velocity.z);
    const double speed = d3_length(before),
                 loss = time * (is_airborne && !is_flying ? params->air_braking : params->braking);
    if (speed == 0) return before;
    const double kept = double_max(1 - loss / speed, 0);
    pose->launch_velocity = d3_scale(pose->launch_velocity, kept);
    if (is_vertical) pose->vertical_speed *= kept;
    return d3_scale(before, kept > 0 ? (1 + kept) / 2 : speed / (2 * loss));
}

void vrc_walker_clip_launch(vrc_walker_context *ctx, const vrc_slide_result *end)
{
    dvec3 *velocity = &ctx->pose->launch_velocity;
    const double speed = d3_length(*velocity);
    if (speed == 0) return;
    vrc_half_space walls[VRC_MAX_SLIDE_TOUCHES];
    int count = 0;
    for (int i = 0; i < end->touch_count; i++) {
        const dvec3 normal = end->touches[i].separation.normal;
        if (fabs(normal.y) < ctx->env.params->slope_cos)
            walls[count++] = (vrc_half_space){d3_unit_or(d3(normal.x, 0, normal.z), d3(0, 0, 0)), 0};
    }
    if (!vrc_solve_planes(walls, count, *velocity, speed * FLT_EPSILON, velocity)) *velocity = d3(0, 0, 0);
}

/* What the new velocity shares with the inherited one stays inherited. A double jump over a train therefore
 * still lands on it without sliding. */
static dvec3 keep_inherited_share(vrc_walker_pose *pose, dvec3 velocity)
{
    const dvec3 inherited = d3(pose->inherited_velocity.x, 0, pose->inherited_velocity.z);
    const double squared = d3_dot(inherited, inherited);
    pose->inherited_velocity =
        d3_scale(inherited, squared > 0 ? double_clamp(d3_dot(velocity, inherited) / squared, 0, 1) : 0);
    return d3_sub(velocity, pose->inherited_velocity);
}

vrc_status vrc_walker_launch(vrc_walker *walker, vrc_vec3 velocity)
{
    if (!walker || !v3_is_finite(velocity)) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_pose *pose = &walker->pose;
    dvec3 own = vrc_read_velocity(walker->frame, velocity);
    if (pose->ground_state == VRC_AIRBORNE) {
        own = keep_inherited_share(pose, own);
        pose->vertical_speed = own.y;
    } else if (own.y > 0) {
        vrc_walker_leave_ground(pose, own.y);
    }
    pose->launch_velocity = d3(own.x, 0, own.z);
    pose->keeps_momentum = true;
    vrc_walker_clamp_to_range(pose);
    vrc_walker_update_report(walker);
    return VRC_OK;
}
