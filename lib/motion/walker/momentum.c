/* The velocity that a walker gets from its ground and loses to walls. The ground pushes and never pulls. */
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
        const affine map = vrc_instance_path_between(platform, 0, 1);
        const double rise = affine_point(&map, center).y - center.y;
        ground_speed = rise / time;
        dvec3 spin;
        vrc_instance_path_velocity(platform, 0, center, &spin);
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
void vrc_walker_inherit_velocity(vrc_walker_pose *pose, vrc_instance_path *platform, double time)
{
    dvec3 spin;
    dvec3 velocity = d3_scale(vrc_instance_path_velocity(platform, 1, pose->capsule.base, &spin), 1 / time);
    const affine map = vrc_instance_path_between(platform, 0, 1);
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
