/* The scene as a ball sees it during one step, with the instances that have moved still on their way.
 * Times are seconds into the step. */
#ifndef VRC_MOTION_BALL_SURROUNDINGS_H
#define VRC_MOTION_BALL_SURROUNDINGS_H

#include "motion/ball/ball_internal.h"
#include "motion/ball/contact.h"
#include "motion/instance_motion.h"

typedef struct ball_surroundings {
    const vrc_scene *scene;
    const vrc_ball *ball;
    dvec3 gravity;
    double dt;
    vrc_instance_motion passages[VRC_MAX_INSTANCE_MOTIONS];
    bool crushing[VRC_MAX_INSTANCE_MOTIONS]; /* Such an instance passes through the ball for the rest of the
                                                step. */
    size_t passage_count;
} ball_surroundings;

/* Finds what has moved near the ball, which must outlive the result. */
void vrc_ball_look_around(ball_surroundings *around, const vrc_ball *ball, const vrc_scene *scene,
                          dvec3 gravity, double dt);

/* The least length that the ball heeds where it is now. It touches what is nearer than this, and sweeps
 * stop it only when it has sunk this far, which keeps seams and rounding out of its way. */
double vrc_ball_slack(const vrc_ball *ball);

void vrc_ball_find_contacts(const ball_surroundings *around, double time, ball_contacts *contacts);

/* The share of `motion` that a sphere at the ball's centre can make from the time `start` to `end`. */
double vrc_ball_sweep(const ball_surroundings *around, double radius, vrc_vec3 motion, double start,
                      double end);

/* How the surface of a contact moves at a point and a time. */
ball_motion vrc_ball_surface_motion(const ball_surroundings *around, const ball_contact *contact, dvec3 point,
                                    double time);

/* About the largest angle by which an instance nearby turns in the step. */
double vrc_ball_largest_turn(const ball_surroundings *around);

#endif
