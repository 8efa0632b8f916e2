/* A motorised walking frame: a rigid box, and a driver who sits on it until a crash. */
#ifndef RALLY_VEHICLE_H
#define RALLY_VEHICLE_H

#include <vrcollide/vrcollide.h>

typedef struct controls {
    float throttle; /* From -1 to 1, forwards. */
    float steering; /* From -1 to 1, to the left. */
} controls;

/* It must stay at one address. */
typedef struct vehicle {
    controls controls;
    vrc_body *frame, *driver;
    vrc_body_system *system;
    const vrc_scene *scene;
    vrc_aabb bounds;
    uint32_t group;
    vrc_vec3 recent_velocity;

    /* A ragdoll is limp and would slide off. So a seated driver is posed, in a system that is never stepped.
     */
    bool is_seated;
    vrc_body_system *seated_system;
    vrc_vec3 *seated_pose; /* In the model's space. */
    const vrc_skeleton *skeleton;
} vehicle;

/* The particles that a driver must have, then NULL. */
extern const char *const DRIVER_HANDS[];

/* The box is fitted to the bounds of a model that stands on y = 0 and faces -z. `group` is a collision
 * group bit of its own, so that a thrown driver passes through the box. */
void vehicle_create(vehicle *v, vrc_body_system *system, const vrc_scene *scene, vrc_aabb bounds,
                    uint32_t group);
void vehicle_destroy(vehicle *v);

/* Seats a new driver. The skeleton must last until it is replaced. */
void vehicle_set_driver(vehicle *v, const vrc_skeleton *skeleton);

/* After each step of the system, moves a seated driver with the box, or throws the driver in a crash. */
void vehicle_carry_driver(vehicle *v, float dt);

/* Stands it upright and still at a point of the floor, with its driver seated. */
void vehicle_place(vehicle *v, vrc_vec3 position, vrc_vec3 direction);

/* The transform to draw the model with. */
vrc_mat4 vehicle_pose(const vehicle *v);

vrc_vec3 vehicle_position(const vehicle *v);
vrc_vec3 vehicle_direction(const vehicle *v);
float vehicle_speed(const vehicle *v);
bool vehicle_is_upright(const vehicle *v);

#endif
