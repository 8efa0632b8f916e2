/* The ball's velocity solver: normal impulses, friction and rolling resistance. */
#ifndef VRC_MOTION_BALL_RESPONSE_H
#define VRC_MOTION_BALL_RESPONSE_H

#include "motion/ball/ball_internal.h"
#include "motion/ball/contact.h"

/* The constraint that one contact puts on the ball's motion. */
typedef struct ball_velocity_constraint {
    double min_speed;    /* Of the centre along the normal. */
    ball_motion surface; /* The surface's velocity at the contact, and its spin times the ball's radius. */
} ball_velocity_constraint;

/* Changes a motion to satisfy one constraint per contact. Returns false, and leaves the motion unchanged,
 * when the constraints contradict each other. */
bool vrc_ball_solve_velocity(const ball_material *material, const ball_contacts *contacts,
                             const ball_velocity_constraint *constraints, ball_motion *motion);

#endif
