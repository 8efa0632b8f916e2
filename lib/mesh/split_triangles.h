/* Visiting each triangle of a mesh once, although spatial splits put some triangles in several leaves.
 *
 * A split triangle is stored whole in each leaf that holds a fragment of it, but the leaf's AABB covers only
 * that fragment. A query for the nearest hit may meet the triangle in any number of those leaves.
 *
 * A list or a filter's callback must meet it once. So the split triangles also have a small BVH of their own,
 * without splits, in which their indices carry VRC_WHOLE_TAG. The root of vrc_mesh::unique_bvh has that BVH
 * and the main one as children. A traversal from that root skips every untagged copy of a split triangle.
 *
 * The small BVH's AABBs are large, so it is slow to search. The traversals below search the main BVH, and
 * remember the split triangles that they have visited. They need the small BVH only if there are too many. */
#ifndef VRC_MESH_SPLIT_TRIANGLES_H
#define VRC_MESH_SPLIT_TRIANGLES_H

#include "mesh/mesh_internal.h"

#define VRC_WHOLE_TAG 0x40000000u

enum {
    VRC_WHOLE_LANE = 0,            /* The small BVH's lane in the root of unique_bvh. */
    VRC_REMEMBERED_TRIANGLES = 128 /* The number of split triangles that a traversal remembers. */
};

/* The triangle that a leaf's lane stands for in unique_bvh, or VRC_NO_TRIANGLE if the lane is to be skipped.
 */
VRC_INLINE uint32_t vrc_unique_index(const vrc_mesh *mesh, uint32_t stored_index)
{
    if (!mesh->split_bits || stored_index == VRC_NO_TRIANGLE) return stored_index;
    if (stored_index & VRC_WHOLE_TAG) return stored_index - VRC_WHOLE_TAG;
    return vrc_is_bit_set(mesh->split_bits, stored_index) ? VRC_NO_TRIANGLE : stored_index;
}

/* How a traversal treats the copies of a split triangle. Each mode is slower than the one before. */
typedef enum vrc_visit_mode {
    VRC_VISIT_COPIES,      /* The collector may get a triangle several times. */
    VRC_VISIT_ONCE,        /* It gets each triangle that the query touches once. */
    VRC_VISIT_ONCE_BY_AABB /* It also gets a triangle of which the query touches only the AABB. */
} vrc_visit_mode;

/* The kernel's traversals of a mesh. Each returns false if a visit ended it. */
bool vrc_mesh_ray_triangles(const vrc_mesh *mesh, const vrc_ray *ray, vrc_visit_mode mode,
                            vrc_collector *collector);
bool vrc_mesh_capsule_triangles(const vrc_mesh *mesh, const vrc_capsule_query *query, bool is_sweep,
                                vrc_visit_mode mode, vrc_collector *collector);
bool vrc_mesh_obb_triangles(const vrc_mesh *mesh, const vrc_obb_kernel_query *query, vrc_visit_mode mode,
                            vrc_collector *collector);

#endif
