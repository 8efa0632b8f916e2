/* Riding a platform that is moved at another rate than the steps. A step then sees it stand still or leap,
 * and no friction could hold a body on it. Its riders are therefore carried by the difference between its
 * apparent motion and its true one, which gives them no velocity. */
#ifndef VRC_MOTION_BODY_RIDE_H
#define VRC_MOTION_BODY_RIDE_H

#include "motion/body/types.h"

/* Counts the moves of a body's platform during a call, whether or not the call takes a substep. */
void vrc_ride_count_moves(vrc_body *body, double dt);

/* Adds that difference to a body's predicted positions. */
void vrc_ride_carry(vrc_body *body);

/* The velocity of a carried particle at the end of a substep. */
dvec3 vrc_ride_velocity(const vrc_body *body, const vrc_particle *p);

/* A mover that is moved in long ticks seems too fast in the step that holds a move. This is the share of the
 * substep's change in velocity that the mover which pushes hardest would give at its true speed. */
double vrc_island_true_push(vrc_body *root);

/* Updates a body's vehicle, at the end of a call. */
void vrc_ride_list_vehicle(vrc_body *body);

/* Finds the platform that carries an island, after a substep. */
void vrc_island_find_platform(vrc_body *root);

#endif
