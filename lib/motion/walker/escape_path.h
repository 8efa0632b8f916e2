/* Whether a capsule that starts in an overlap can reach a position without crossing a wall.
 *
 * A thin capsule around its axis is swept there. An instance that the capsule does not penetrate always
 * blocks that sweep. One that it penetrates, such as a chair around its legs, blocks only the path of its
 * centre. The centre may cross one surface of it, to leave a solid. */
#ifndef VRC_MOTION_WALKER_ESCAPE_PATH_H
#define VRC_MOTION_WALKER_ESCAPE_PATH_H

#include "motion/walker/ground.h"

/* Without `has_floor`, the capsule may have sunk into a floor, and may rise through what its axis crosses. */
bool vrc_is_escape_path_clear(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool has_floor,
                              dvec3 offset);

#endif
