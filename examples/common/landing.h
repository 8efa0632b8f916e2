/* Where a walker lands from a point in the air, such as the fly camera or --start. */
#ifndef COMMON_LANDING_H
#define COMMON_LANDING_H

#include <vrcollide/vrcollide.h>

/* Finds the place below `eye`, or else the nearest within a few metres sideways. It prefers a place that has
 * no wall or floor between itself and the eye. `feet` is written only when the result is true. */
bool find_landing(const vrc_walker *walker, const vrc_scene *scene, vrc_vec3 eye, vrc_vec3 *feet);

#endif
