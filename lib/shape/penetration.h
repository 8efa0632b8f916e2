/* The penetration depth of two convex hulls, by the expanding polytope algorithm (EPA; van den Bergen, 2001).
 */
#ifndef VRC_SHAPE_PENETRATION_H
#define VRC_SHAPE_PENETRATION_H

#include "shape/gjk.h"

/* `simplex` is the one with which GJK found that the hulls touch. `preferred` is a unit direction that wins a
 * tie. The translation always separates the hulls. It is the shortest, unless they are so finely rounded that
 * a polytope of 128 vertices does not settle it, or it is longer than `max_depth`. The point is not set. */
vrc_closest_points vrc_find_penetration(const vrc_dhull *a, const vrc_dhull *b, const vrc_simplex *simplex,
                                        dvec3 preferred, double max_depth);

/* The point of B where the hulls touch once A has been moved out. */
dvec3 vrc_penetration_point(const vrc_dhull *a, const vrc_dhull *b, const vrc_closest_points *penetration);

#endif
