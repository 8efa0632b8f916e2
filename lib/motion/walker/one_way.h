/* One-way instances. The walker meets such a triangle only if it starts the move in front of it and clear of
 * it. A triangle that it is passing through therefore never pushes it. */
#ifndef VRC_MOTION_WALKER_ONE_WAY_H
#define VRC_MOTION_WALKER_ONE_WAY_H

#include "motion/walker/walker_scene.h"

/* `triangle` is where it is now. */
bool vrc_meets_one_way(const vrc_walker_scene *local, const vrc_near_triangle *triangle);

#endif
