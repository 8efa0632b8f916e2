/* Collision between bodies: the broad phase, the narrow phase and islands. */
#ifndef VRC_MOTION_BODY_BROAD_PHASE_H
#define VRC_MOTION_BODY_BROAD_PHASE_H

#include "motion/body/types.h"

/* Sorts the bodies, and runs the narrow phase on each pair whose bounds overlap. */
void vrc_find_body_contacts(vrc_body_system *system);

void vrc_choose_sort_axis(vrc_body_system *system);

/* Adds the contacts between two bodies to their system, and joins their islands if there are any. */
void vrc_collide_bodies(vrc_body *first, vrc_body *second);

/* Wakes both bodies, and puts them in one island. */
void vrc_join_islands(vrc_body *a, vrc_body *b);

/* Finds the contacts between bodies, wakes the touched bodies, and builds the islands. */
void vrc_find_islands(vrc_body_system *system);

#endif
