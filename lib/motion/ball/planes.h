/* The smallest change to a velocity or a position that satisfies all of a ball's contacts at once. */
#ifndef VRC_MOTION_BALL_PLANES_H
#define VRC_MOTION_BALL_PLANES_H

#include "motion/ball/contact.h"

typedef struct ball_push {
    dvec3 total;
    double along[BALL_MAX_CONTACTS]; /* Each contact's part of the total, along its normal. */
} ball_push;

/* Finds the shortest vector whose component along each contact normal is at least `needed`. `scale` is the
 * magnitude of the problem's speeds or lengths. Returns false when opposing contacts allow no solution, or
 * only one far longer than `scale`. */
bool vrc_ball_solve_planes(const ball_contacts *contacts, const double *needed, double scale,
                           ball_push *push);

#endif
