#include "vehicle.h"

#include <math.h>

const char *const DRIVER_HANDS[] = {"left_hand", "right_hand", NULL};

enum { CORNERS = 8 };
static const uint32_t HANDLES[2] = {6, 7}; /* The corners at the top and back. */

static const float MASS = 280;       /* Mostly battery. */
static const float THRUST = 6;       /* m/s^2 */
static const float DRAG = 0.7f;      /* Per second. */
static const float TURN_RATE = 2.4f; /* rad/s */
static const float GRIP = 20;        /* The damping of sideways slip, per second. */
static const float MAX_GRIP = 14;    /* m/s^2 */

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
    const vrc_vec3 ahead = vehicle_direction(v), left = to_world(v, (vrc_vec3){-1, 0, 0});
    const vrc_vec3 thrust = vrc_vec3_scale(ahead, THRUST * v->controls.throttle),
                   middle = vehicle_position(v);
    for (uint32_t i = 0; i < CORNERS; i++) {
        const float lever = vrc_vec3_dot(vrc_vec3_subtract(vrc_body_position(frame, i), middle), ahead);
        const float skid =
            vrc_vec3_dot(vrc_body_velocity(frame, i), left) - TURN_RATE * v->controls.steering * lever;
        const vrc_vec3 grip = vrc_vec3_scale(left, clamp(-GRIP * skid, -MAX_GRIP, MAX_GRIP));
        forces[i] = vrc_vec3_scale(vrc_vec3_add(thrust, grip), MASS / CORNERS);
    }
}

void vehicle_create(vehicle *v, vrc_body_system *system, const vrc_scene *scene, vrc_aabb bounds)
{
    *v = (vehicle){.system = system, .scene = scene};
    const vrc_skeleton_desc constants = {.struct_size = sizeof constants, .drag = DRAG, .friction = 0.03f};
    const vrc_box_desc box = {.struct_size = sizeof box, .mass = MASS, .bounds = bounds};
    vrc_skeleton *skeleton;
    vrc_error error;
    if (vrc_skeleton_create(&constants, &skeleton, &error) ||
        vrc_skeleton_add_box(skeleton, &box, NULL, &error))
        die("%s", error.message);
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = skeleton, .force = drive, .user = v};
    if (vrc_body_create(system, &desc, &v->frame, &error)) die("%s", error.message);
    vrc_skeleton_destroy(skeleton);
}

static vrc_vec3 between(const vrc_body *body, const uint32_t pair[2])
{
    return vrc_vec3_lerp(vrc_body_position(body, pair[0]), vrc_body_position(body, pair[1]), 0.5f);
}

/* Stands the driver where the hands are over the handles, and ties them there. */
static void seat_driver(vehicle *v)
{
    vrc_mat4 pose = vehicle_pose(v);
    vrc_body_reset(v->driver, &pose);
    const vrc_vec3 offset = vrc_vec3_subtract(between(v->frame, HANDLES), between(v->driver, v->hands));
    const vrc_vec3 back = to_world(v, (vrc_vec3){0, 0, 1});
    pose = vrc_mat4_move_local(&pose, (vrc_vec3){0, 0, vrc_vec3_dot(offset, back)});
    vrc_body_reset(v->driver, &pose);
    vrc_body_untie(v->driver, NULL);
    for (int i = 0; i < 2; i++) {
        const vrc_vec3 hand = vrc_body_position(v->driver, v->hands[i]);
        const float length = vrc_vec3_distance(hand, vrc_body_position(v->frame, HANDLES[i]));
        if (vrc_body_tie(v->driver, v->hands[i], v->frame, HANDLES[i], 0, length)) die("no memory");
    }
    const vrc_vec3 velocity = vrc_body_velocity(v->frame, VRC_WHOLE_BODY);
    vrc_body_add_impulse(v->driver, VRC_WHOLE_BODY,
                         vrc_vec3_scale(velocity, vrc_body_mass(v->driver, VRC_WHOLE_BODY)), VRC_AXES_WORLD);
}

void vehicle_set_driver(vehicle *v, const vrc_skeleton *skeleton)
{
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = skeleton};
    vrc_error error;
    vrc_body_destroy(v->driver);
    if (vrc_body_create(v->system, &desc, &v->driver, &error)) die("%s", error.message);
    for (int i = 0; i < 2; i++) v->hands[i] = vrc_skeleton_find(skeleton, VRC_ITEM_PARTICLE, DRIVER_HANDS[i]);
    seat_driver(v);
}

void vehicle_place(vehicle *v, vrc_vec3 position, vrc_vec3 direction)
{
    const vrc_vec3 ahead = {position.x + direction.x, position.y, position.z + direction.z};
    const vrc_mat4 pose = vrc_mat4_aim(position, ahead, (vrc_vec3){0, 1, 0});
    vrc_body_reset(v->frame, &pose);
    if (v->driver) seat_driver(v);
}
