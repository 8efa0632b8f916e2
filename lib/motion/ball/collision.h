/* The ball's queries on its local scene. Times are seconds into the step. */
#ifndef VRC_MOTION_BALL_COLLISION_H
#define VRC_MOTION_BALL_COLLISION_H

#include "motion/ball/ball_internal.h"
#include "motion/ball/contact.h"

/* It points to itself, so it must not be copied. */
typedef struct ball_scene {
    vrc_local_scene local;
    vrc_ball *ball;
    vrc_capsule start; /* The ball at the start of the step. */
    dvec3 gravity;
    double dt;
} ball_scene;

void vrc_ball_open_scene(ball_scene *view, vrc_ball *ball, const vrc_scene *scene, dvec3 gravity, double dt);

/* The collision tolerance at the ball's position. A surface nearer than this is a contact. Sweeps stop the
 * ball only at this penetration depth, so internal edges and rounding errors do not stop it. */
double vrc_ball_linear_slop(const vrc_ball *ball);

/* A crusher's contacts are those with the ball's core. */
void vrc_ball_find_contacts(const ball_scene *view, double time, ball_contacts *contacts);

/* The fraction of `motion` that a sphere at the ball's centre can travel between the times `start` and
 * `end`. */
double vrc_ball_sweep(const ball_scene *view, double radius, vrc_vec3 motion, double start, double end);

/* How the surface of a contact moves at a point and a time. */
ball_motion vrc_ball_surface_motion(const ball_scene *view, const ball_contact *contact, dvec3 point,
                                    double time);

/* A bound on the angle by which a nearby instance rotates in the step. */
double vrc_ball_max_rotation(const ball_scene *view);

#endif
