/* Which of several coplanar surfaces is the ground. A carpet lies flush on a floor, and is the smaller. */
#ifndef VRC_MOTION_WALKER_FLUSH_GROUND_H
#define VRC_MOTION_WALKER_FLUSH_GROUND_H

#include "motion/walker/ground.h"

/* Of the faces that support a capsule as `ground` does, returns that of the instance with the smallest
 * footprint, and then the smallest triangle. */
vrc_triangle_id vrc_smallest_flush_ground(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                                          const vrc_drop_hit *ground);

#endif
