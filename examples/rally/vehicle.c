#include "vehicle.h"

#include <math.h>
#include <stdlib.h>

#include "seat.h"
#include "util.h"

const char *const DRIVER_HANDS[] = {"left_hand", "right_hand", NULL};

enum { CORNERS = 8 };

static const float MASS = 280;       /* Mostly battery. */
static const float THRUST = 6;       /* m/s^2 */
static const float DRAG = 0.7f;      /* Per second. */
static const float TURN_RATE = 2.4f; /* rad/s */
static const float GRIP = 20;        /* The damping of sideways slip, per second. */
static const float MAX_GRIP = 14;    /* m/s^2 */

/* A crash is a change of velocity by CRASH_SPEED within about CRASH_SECONDS. */
static const float CRASH_SPEED = 3.5f, CRASH_SECONDS = 0.1f;
static const float THROW_SPEED = 3; /* Upwards, to clear the handlebar. */

vrc_mat4 vehicle_pose(const vehicle *v)
{
    vrc_mat4 pose;
    vrc_body_box_transform(v->frame, 0, &pose);
    return pose;
}

static vrc_vec3 to_world(const vehicle *v, vrc_vec3 direction)
{
    const vrc_mat4 pose = vehicle_pose(v);
    return vrc_mat4_transform_direction(&pose, direction);
}

vrc_vec3 vehicle_position(const vehicle *v) { return vrc_body_position(v->frame, VRC_WHOLE_BODY); }

vrc_vec3 vehicle_direction(const vehicle *v) { return to_world(v, (vrc_vec3){0, 0, -1}); }

float vehicle_speed(const vehicle *v) { return vrc_vec3_length(vrc_body_velocity(v->frame, VRC_WHOLE_BODY)); }

bool vehicle_is_upright(const vehicle *v) { return to_world(v, (vrc_vec3){0, 1, 0}).y > 0.7f; }

static bool is_on_its_wheels(const vehicle *v)
{
    vrc_obb box;
    vrc_body_box(v->frame, 0, &box);
    const vrc_ray down = {box.center, 0, {0, -1, 0}, box.half_size.y + 0.15f};
    return vehicle_is_upright(v) && vrc_scene_blocks_ray(v->scene, &down, NULL);
}

/* The wheels bring each corner's sideways speed to what the steering asks for. They act on the upper
 * corners too, or so tall a thing would fall over in every bend. */
static void drive(void *user, const vrc_body *frame, double time, vrc_vec3 *forces)
{
    const vehicle *v = user;
    (void)time;
    if (!is_on_its_wheels(v)) return;
    const controls in = v->is_seated ? v->controls : (controls){0};
    const vrc_vec3 ahead = vehicle_direction(v), left = to_world(v, (vrc_vec3){-1, 0, 0});
    const vrc_vec3 thrust = vrc_vec3_scale(ahead, THRUST * in.throttle), middle = vehicle_position(v);
    for (uint32_t i = 0; i < CORNERS; i++) {
        const float lever = vrc_vec3_dot(vrc_vec3_subtract(vrc_body_position(frame, i), middle), ahead);
        const float skid = vrc_vec3_dot(vrc_body_velocity(frame, i), left) - TURN_RATE * in.steering * lever;
        const vrc_vec3 grip = vrc_vec3_scale(left, clamp(-GRIP * skid, -MAX_GRIP, MAX_GRIP));
        forces[i] = vrc_vec3_scale(vrc_vec3_add(thrust, grip), MASS / CORNERS);
    }
}

void vehicle_create(vehicle *v, vrc_body_system *system, const vrc_scene *scene, vrc_aabb bounds,
                    uint32_t group)
{
    *v = (vehicle){.system = system, .scene = scene, .bounds = bounds, .group = group};
    const vrc_skeleton_desc constants = {.struct_size = sizeof constants, .drag = DRAG, .friction = 0.03f};
    const vrc_box_desc box = {.struct_size = sizeof box, .mass = MASS, .bounds = bounds};
    vrc_skeleton *skeleton;
    vrc_error error;
    if (vrc_body_system_create(NULL, &v->seated_system, &error) ||
        vrc_skeleton_create(&constants, &skeleton, &error) ||
        vrc_skeleton_add_box(skeleton, &box, NULL, &error))
        die("%s", error.message);
    const vrc_body_desc desc = {
        .struct_size = sizeof desc, .skeleton = skeleton, .groups = group, .force = drive, .user = v};
    if (vrc_body_create(system, &desc, &v->frame, &error)) die("%s", error.message);
    vrc_skeleton_destroy(skeleton);
}

void vehicle_destroy(vehicle *v)
{
    if (!v->is_seated) vrc_body_destroy(v->driver);
    vrc_body_destroy(v->frame);
    vrc_body_system_destroy(v->seated_system);
    free(v->seated_pose);
}

static void replace_driver(vehicle *v, bool is_seated)
{
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = v->skeleton, .groups = v->group};
    vrc_error error;
    vrc_body_destroy(v->driver);
    if (vrc_body_create(is_seated ? v->seated_system : v->system, &desc, &v->driver, &error))
        die("%s", error.message);
    v->is_seated = is_seated;
}

static void move_driver_to_seat(vehicle *v, vrc_vec3 velocity)
{
    const vrc_mat4 pose = vehicle_pose(v);
    const uint32_t count = vrc_body_count(v->driver, VRC_ITEM_PARTICLE);
    vrc_vec3 *positions = allocate(2 * (size_t)count, sizeof *positions), *velocities = positions + count;
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = vrc_mat4_transform_point(&pose, v->seated_pose[i]);
        velocities[i] = velocity;
        vrc_body_unpin(v->driver, i);
    }
    vrc_body_set_pose(v->driver, positions, velocities, count);
    free(positions);
}

void vehicle_set_driver(vehicle *v, const vrc_skeleton *skeleton)
{
    v->skeleton = skeleton;
    replace_driver(v, true);
    uint32_t hands[2];
    for (int i = 0; i < 2; i++) hands[i] = vrc_skeleton_find(skeleton, VRC_ITEM_PARTICLE, DRIVER_HANDS[i]);
    free(v->seated_pose);
    v->seated_pose = seated_pose(v->driver, hands, v->bounds);
    v->recent_velocity = vrc_body_velocity(v->frame, VRC_WHOLE_BODY);
    move_driver_to_seat(v, v->recent_velocity);
}

void vehicle_carry_driver(vehicle *v, float dt)
{
    if (!v->is_seated) return;
    const vrc_vec3 velocity = vrc_body_velocity(v->frame, VRC_WHOLE_BODY), before = v->recent_velocity;
    v->recent_velocity = vrc_vec3_lerp(velocity, before, expf(-dt / CRASH_SECONDS));
    const bool has_crashed =
        hypotf(velocity.x - before.x, velocity.z - before.z) > CRASH_SPEED || !vehicle_is_upright(v);
    if (has_crashed) replace_driver(v, false);
    move_driver_to_seat(v, has_crashed ? vrc_vec3_add(before, to_world(v, (vrc_vec3){0, THROW_SPEED, 0}))
                                       : velocity);
}

void vehicle_place(vehicle *v, vrc_vec3 position, vrc_vec3 direction)
{
    const vrc_vec3 ahead = {position.x + direction.x, position.y, position.z + direction.z};
    const vrc_mat4 pose = vrc_mat4_aim(position, ahead, (vrc_vec3){0, 1, 0});
    vrc_body_reset(v->frame, &pose);
    if (v->skeleton) vehicle_set_driver(v, v->skeleton);
}
