/* The search for a free position near a capsule that overlaps too deeply to slide out. */
#ifndef VRC_MOTION_WALKER_ESCAPE_H
#define VRC_MOTION_WALKER_ESCAPE_H

#include "motion/walker/ground.h"

/* The directions that are tried, sideways and upwards. They are not of unit length. */
enum { VRC_ESCAPE_DIRECTION_COUNT = 13 };
dvec3 vrc_escape_direction(int index);

/* Finds a close free position, sideways or upwards, that the capsule reaches without crossing a wall. Its
 * work is bounded by counts of queries. `has_floor` tells whether the capsule's base is on a floor. */
bool vrc_find_escape(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool has_floor,
                     dvec3 *base);

#endif
