/* One-way platforms. VRC_FILTER_ONE_WAY judges each capsule by itself, which would leave a body hanging with
 * some capsules on each side. So a body that is passing through a platform meets only the triangles that all
 * of it is in front of. To a body, a one-way solid is an ordinary solid. */
#ifndef VRC_MOTION_BODY_ONE_WAY_H
#define VRC_MOTION_BODY_ONE_WAY_H

#include "motion/body/types.h"

/* Sets the filter of a body's local scene for this substep, and drops the caches that this outdates. */
void vrc_body_update_passage(vrc_body *body);

/* A filter without the one-way surfaces, for a test of overlap that has no side. It must not be copied. */
typedef struct vrc_two_sided_filter {
    vrc_filter filter;
    const vrc_filter *inner;
    const vrc_scene *scene;
} vrc_two_sided_filter;

/* Returns the filter in `storage`. */
const vrc_filter *vrc_without_one_way(vrc_two_sided_filter *storage, const vrc_scene *scene,
                                      const vrc_filter *inner);

#endif
