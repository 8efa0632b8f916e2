/* What a mesh holds. */
#ifndef VRC_MESH_MESH_INTERNAL_H
#define VRC_MESH_MESH_INTERNAL_H

#include "bvh/bvh.h"
#include "bvh/kernel.h"
#include "mesh/kdop.h"

#include <vrcollide/mesh.h>

struct vrc_mesh {
    vrc_bvh bvh; /* Its root is always a node. */
    const vrc_kernel_table *kernel;
    vrc_aabb bounds; /* Exact, without a margin. */
    uint32_t triangle_count;
    uint32_t depth;      /* Levels of nodes. */
    uint32_t first_leaf; /* A link. The leaves lie together after the nodes. */
    uint32_t leaf_count;
    vrc_kdop26 kdop;
    size_t block_size;
    vrc_allocator allocator;
    long ref_count; /* The caller and each instance. Scenes on different threads may change it. */
};

/* vrc_mesh_cast_ray and vrc_mesh_blocks_ray, for arguments that are not NULL. */
VRC_INLINE bool vrc_mesh_closest_hit(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit)
{
    return mesh->kernel->cast_ray(mesh, ray, hit);
}

VRC_INLINE bool vrc_mesh_any_hit(const vrc_mesh *mesh, const vrc_ray *ray)
{
    return mesh->kernel->blocks_ray(mesh, ray);
}

/* Takes a hold on the mesh, which vrc_mesh_destroy gives up. */
vrc_mesh *vrc_mesh_retain(const vrc_mesh *mesh);

/* Visits every triangle without the tree: slow, but right for any query. False when a visit ended it. */
bool vrc_visit_every_triangle(const vrc_mesh *mesh, vrc_collector *collector);

/* Whether two values of t, in order, are equal or neighbouring floats: one point, rounded in two ways. */
bool vrc_same_surface(float earlier, float later);

#endif
