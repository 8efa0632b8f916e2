/* Collision between bodies: the broad phase, the narrow phase and islands. */
#ifndef VRC_MOTION_BODY_BROAD_PHASE_H
#define VRC_MOTION_BODY_BROAD_PHASE_H

#include "motion/body/types.h"

/* Rebuilds the tree of a list without gaps. */
void vrc_refit_bodies(vrc_body_system *system);

/* Brings the tree up to a change of one body's bounds. */
void vrc_refit_body(const vrc_body *body);

/* Closes the gaps in both lists of bodies. The order stays, so no result depends on when this is done. */
void vrc_close_body_gaps(vrc_body_system *system);

/* Closes the gaps in the list of bodies, puts it in spatial order, and rebuilds its tree. */
void vrc_sort_bodies(vrc_body_system *system);

/* Runs the narrow phase on each pair whose bounds overlap. */
void vrc_find_body_contacts(vrc_body_system *system);

/* Wakes the bodies that may rest on one that is about to be moved or destroyed. */
void vrc_body_wake_neighbours(const vrc_body *body);

/* Adds the contacts between two bodies to their system, and joins their islands if there are any. */
void vrc_collide_bodies(vrc_body *first, vrc_body *second);

/* Wakes both bodies, and puts them in one island. */
void vrc_join_islands(vrc_body *a, vrc_body *b);

/* Finds the contacts between bodies, wakes the touched bodies, and builds the islands. */
void vrc_find_islands(vrc_body_system *system);

#endif
