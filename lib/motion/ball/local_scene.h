/* The scene near a ball during one step, with moving instances interpolated between their transforms. Times
 * are seconds into the step. */
#ifndef VRC_MOTION_BALL_LOCAL_SCENE_H
#define VRC_MOTION_BALL_LOCAL_SCENE_H

#include "motion/ball/ball_internal.h"
#include "motion/ball/contact.h"
#include "motion/instance_motion.h"

typedef struct ball_local_scene {
    const vrc_scene *scene;
    const vrc_ball *ball;
    dvec3 gravity;
    double dt;
    vrc_instance_motion motions[VRC_MAX_INSTANCE_MOTIONS];
    bool crushing[VRC_MAX_INSTANCE_MOTIONS]; /* Ignored for the rest of the step. */
    size_t motion_count;
} ball_local_scene;

/* Finds the moving instances near the ball. The ball must outlive the result. */
void vrc_ball_init_local_scene(ball_local_scene *local, const vrc_ball *ball, const vrc_scene *scene,
                               dvec3 gravity, double dt);

/* The collision tolerance at the ball's position. A surface nearer than this is a contact. Sweeps stop the
 * ball only at this penetration depth, so internal edges and rounding errors do not stop it. */
double vrc_ball_linear_slop(const vrc_ball *ball);

void vrc_ball_find_contacts(const ball_local_scene *local, double time, ball_contacts *contacts);

/* The fraction of `motion` that a sphere at the ball's centre can travel between the times `start` and
 * `end`. */
double vrc_ball_sweep(const ball_local_scene *local, double radius, vrc_vec3 motion, double start,
                      double end);

/* How the surface of a contact moves at a point and a time. */
ball_motion vrc_ball_surface_motion(const ball_local_scene *local, const ball_contact *contact, dvec3 point,
                                    double time);

/* The approximate largest angle by which a nearby instance rotates in the step. */
double vrc_ball_max_rotation(const ball_local_scene *local);

#endif
