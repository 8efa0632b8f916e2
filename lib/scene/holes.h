/* A shape that reaches into a solid through a hole in it, and so can overlap it and touch no triangle. */
#ifndef VRC_SCENE_HOLES_H
#define VRC_SCENE_HOLES_H

#include "scene/inside.h"
#include "scene/solid_contact.h"

/* For a shape whose centre is outside the current instance. If it reaches inside through a hole, this writes
 * the way back out of that hole, with the nearest triangle. The exit's distance may be negative. */
bool vrc_find_exit_by_hole(const vrc_query *query, const vrc_query_shape *shape, vrc_exit *way_out);

#endif
