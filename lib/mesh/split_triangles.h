/* Visiting each triangle of a mesh once, although spatial splits put some triangles in several leaves.
 *
 * A split triangle is stored whole in each leaf that holds a fragment of it, but the leaf's AABB covers only
 * that fragment. A query for the nearest hit may meet the triangle in any number of those leaves.
 *
 * A list must meet it once, and may depend on its whole AABB. So the split triangles also have a small BVH of
 * their own, without splits, in which their indices carry VRC_WHOLE_TAG. The root of vrc_mesh::unique_bvh
 * has both BVHs as children. A traversal from that root skips every untagged copy of a split triangle. */
#ifndef VRC_MESH_SPLIT_TRIANGLES_H
#define VRC_MESH_SPLIT_TRIANGLES_H

#include "mesh/mesh_internal.h"

#define VRC_WHOLE_TAG 0x40000000u

VRC_INLINE bool vrc_is_bit_set(const uint32_t *bits, uint32_t index)
{
    return bits[index / 32] >> index % 32 & 1;
}

/* The triangle that a leaf's lane stands for in unique_bvh, or VRC_NO_TRIANGLE if the lane is to be skipped.
 */
VRC_INLINE uint32_t vrc_unique_index(const vrc_mesh *mesh, uint32_t stored_index)
{
    if (!mesh->split_bits || stored_index == VRC_NO_TRIANGLE) return stored_index;
    if (stored_index & VRC_WHOLE_TAG) return stored_index - VRC_WHOLE_TAG;
    return vrc_is_bit_set(mesh->split_bits, stored_index) ? VRC_NO_TRIANGLE : stored_index;
}

/* The BVH and the collector to give to a kernel's traversal of a mesh. */
typedef struct vrc_mesh_view {
    vrc_collector filter; /* Passes each triangle on to `target` once. */
    vrc_collector *target;
    const vrc_mesh *mesh;
    const vrc_bvh *bvh;
    vrc_collector *collector;
} vrc_mesh_view;

bool vrc_visit_unique_triangle(vrc_collector *filter, const vrc_triangle *corners, uint32_t stored_index,
                               float lower_bound);

/* With `visits_once` the traversal gives no triangle to `collector` twice. Without it, it is faster. */
VRC_INLINE void vrc_view_mesh(vrc_mesh_view *view, const vrc_mesh *mesh, vrc_collector *collector,
                              bool visits_once)
{
    view->bvh = &mesh->bvh, view->collector = collector;
    if (!visits_once || !mesh->split_bits) return;
    *view =
        (vrc_mesh_view){.filter = {.limit = collector->limit, .visit_triangle = vrc_visit_unique_triangle},
                        .target = collector,
                        .mesh = mesh,
                        .bvh = &mesh->unique_bvh,
                        .collector = &view->filter};
}

#endif
