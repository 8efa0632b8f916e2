/* How contacts change a ball's motion: pressure, friction and rolling resistance. */
#ifndef VRC_MOTION_BALL_RESPONSE_H
#define VRC_MOTION_BALL_RESPONSE_H

#include "motion/ball/ball_internal.h"
#include "motion/ball/contact.h"

/* What one contact asks of the motion. */
typedef struct ball_demand {
    double least_speed;  /* Of the centre along the normal. */
    ball_motion surface; /* The surface's velocity at the contact, and its spin times the ball's radius. */
} ball_demand;

/* Changes a motion to meet a demand for each contact. False, with the motion as it was, when the demands
 * contradict each other. */
bool vrc_ball_respond(const ball_material *material, const ball_contacts *contacts,
                      const ball_demand *demands, ball_motion *motion);

#endif
