/* A wedge: surfaces that are each too steep to stand on, but together support the capsule. */
#ifndef VRC_MOTION_WALKER_WEDGE_H
#define VRC_MOTION_WALKER_WEDGE_H

#include "motion/walker/slide.h"

typedef struct vrc_wedge {
    bool supports;        /* Whether the capsule descends no more steeply than on walkable ground. */
    dvec3 slip;           /* The displacement that results from a short downward move. */
    vrc_triangle_id side; /* One of the supporting triangles. Set if `supports` is true. */
} vrc_wedge;

vrc_wedge vrc_test_wedge(const vrc_walker_env *env, const vrc_upright_capsule *capsule);

/* Finds the move along a groove that is closest to the horizontal `delta`, seen from above. Returns false in
 * a pit, in a groove that is too steep, and for a delta that only crosses the groove. */
bool vrc_find_groove(const vrc_walker_env *env, const vrc_upright_capsule *capsule, dvec3 delta,
                     dvec3 *along);

#endif
