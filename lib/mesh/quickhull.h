/* The convex hull of a set of points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Every decision is an
 * exact orientation test, so the hull is exactly convex and closed for repeated, coplanar and nearly coplanar
 * points. */
#ifndef VRC_MESH_QUICKHULL_H
#define VRC_MESH_QUICKHULL_H

#include "core/floating_point.h"

#include <vrcollide/shape.h>

/* Writes three indices of `points` for each triangle, wound outwards. Release them with the allocator. The
 * points must be valid. Refuses a set that is no thicker than its coordinates' rounding, and says what it is.
 */
vrc_status vrc_quickhull(const vrc_vec3 *points, uint32_t count, const vrc_allocator *allocator,
                         uint32_t **indices, uint32_t *triangle_count, vrc_error *error);

#endif
