/** @file
 * Convex query shapes: sweeps (shape casts), overlaps and contacts of a box, or of a convex hull with a
 * radius. It also has the distance between two instances. None of these calls allocates, and any number of
 * threads may make them on one scene. */
#ifndef VRCOLLIDE_CONVEX_H
#define VRCOLLIDE_CONVEX_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A query shape: all that is within `radius` of the convex hull of the points. The points may repeat, lie
 * inside the hull, or lie in a plane or on a line. The shape's centre is their mean.
 *
 * A query places the points by a transform, which may mirror, scale, shear or flatten them. NULL is the
 * identity. A query finds nothing if there is no point, the radius is negative, the transform is not affine,
 * or a value is a NaN or beyond VRC_MAX_COORDINATE.
 * @since 1.1 */
typedef struct vrc_convex {
    const vrc_vec3 *points; /**< Read during the query only. */
    uint32_t count;         /**< How many points there are. A query's time grows in proportion. */
    float radius;           /**< In world units: the transform does not scale it. Zero keeps edges sharp. */
} vrc_convex;

/** Sweeps a convex shape, like vrc_scene_sweep_sphere(). The shape does not rotate. Where a face or an edge
 * hits flat, hit->position is one of the points that touch.
 * @since 1.1 */
VRC_API bool vrc_scene_sweep_convex(const vrc_scene *scene, const vrc_convex *convex,
                                    const vrc_mat4 *transform, vrc_vec3 motion, const vrc_filter *filter,
                                    vrc_hit *hit);

/** Sweeps an oriented box, like vrc_scene_sweep_convex() with its eight corners, but faster.
 * @since 1.1 */
VRC_API bool vrc_scene_sweep_obb(const vrc_scene *scene, const vrc_obb *box, vrc_vec3 motion,
                                 const vrc_filter *filter, vrc_hit *hit);

/** Whether a convex shape touches any surface, or is inside a solid.
 * @since 1.1 */
VRC_API bool vrc_scene_overlaps_convex(const vrc_scene *scene, const vrc_convex *convex,
                                       const vrc_mat4 *transform, const vrc_filter *filter);

/** Writes a convex shape's contacts, deepest first, like vrc_scene_sphere_contacts(). A contact's depth and
 * normal are the shortest translation that takes the shape off that triangle. See solid.h for solids.
 * @since 1.1 */
VRC_API size_t vrc_scene_convex_contacts(const vrc_scene *scene, const vrc_convex *convex,
                                         const vrc_mat4 *transform, const vrc_filter *filter,
                                         vrc_contact *contacts, size_t capacity, size_t *total);

/** Finds the closest points of two instances' surfaces, if they are within `max_distance`, which may be
 * INFINITY. Where the surfaces intersect, the distance is zero and both points are one point that is on both
 * surfaces. An instance wholly inside another has the distance between their surfaces.
 *
 * The filter applies as in vrc_scene_instances_intersect(). The result is false for a stale handle, an empty
 * mesh, or the same instance twice. Any output may be NULL, and is written only when the result is true.
 * @since 1.1 */
VRC_API bool vrc_scene_instances_distance(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                          float max_distance, const vrc_filter *filter, float *distance,
                                          vrc_vec3 *on_a, vrc_vec3 *on_b);

#ifdef __cplusplus
}
#endif
#endif
