/* The ball's working state during a step. */
#ifndef VRC_MOTION_BALL_STEPPER_H
#define VRC_MOTION_BALL_STEPPER_H

#include "motion/ball/collision.h"

typedef struct ball_stepper {
    vrc_ball *ball;
    ball_scene scene;
    ball_contacts contacts; /* At the ball's current position. */
    double time;
    bool driven;       /* Whether a moving instance has touched the ball in this substep. */
    double max_energy; /* At the end of the step, after a push by a mover that has ticks of its own. */
} ball_stepper;

/* Finds the contacts, depenetrates the ball and resolves the impacts. */
void vrc_ball_resolve_contacts(ball_stepper *s);

/* The motion after `duration`, if the contacts do not change. The caller moves the ball at the mean of the
 * old and new velocities, which is exact under constant forces. */
ball_motion vrc_ball_motion_after(const ball_stepper *s, double duration);

#endif
