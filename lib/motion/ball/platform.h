/* Riding a platform that is moved in ticks, at another rate than the ball's steps.
 *
 * Such a platform stands still in some steps and jumps in others. The ball takes on that jitter for the
 * length of a step, and gives it up afterwards. Relative to the platform it then moves as it would on a
 * smooth one. */
#ifndef VRC_MOTION_BALL_PLATFORM_H
#define VRC_MOTION_BALL_PLATFORM_H

#include "motion/ball/collision.h"

/* Returns the velocity to add for this step: the platform's in it, less its true one. */
dvec3 vrc_ball_platform_jitter(const ball_scene *view);

/* How much faster than the restitution threshold a contact may close without being an impact. */
double vrc_ball_platform_allowance(const ball_scene *view, const ball_contact *contact);

/* Takes the report's ground as the platform. */
void vrc_ball_update_platform(const ball_scene *view);

#endif
