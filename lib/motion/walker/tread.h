/* The test that tells the edge of a step from a wall, by dropping a thin capsule behind it. */
#ifndef VRC_MOTION_WALKER_TREAD_H
#define VRC_MOTION_WALKER_TREAD_H

#include "motion/walker/ground_query.h"

/* Whether there is a place to stand at a query's highest hit or just behind it, within the step height. From
 * the air the place must be only slightly above the contact. Otherwise the top of every steep slope would
 * support a walker. */
bool vrc_has_tread(const vrc_walker_env *env, const vrc_ground_query *outer);

#endif
