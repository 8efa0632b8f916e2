/* Where a walker lands when the fly camera hands over to it. */
#ifndef WALKTHROUGH_LANDING_H
#define WALKTHROUGH_LANDING_H

#include <vrcollide/vrcollide.h>

/* Finds the place below `eye`, or else the nearest within a few metres sideways. It prefers a place that has
 * no wall or floor between itself and the eye. `feet` is written only when the result is true. */
bool find_landing(const vrc_walker *walker, const vrc_scene *scene, vrc_vec3 eye, vrc_vec3 *feet);

#endif
