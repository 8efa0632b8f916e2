/* The mesh's private data. */
#ifndef VRC_MESH_MESH_INTERNAL_H
#define VRC_MESH_MESH_INTERNAL_H

#include "bvh/bvh.h"
#include "bvh/kernel.h"
#include "mesh/kdop.h"

#include <vrcollide/mesh.h>

struct vrc_mesh {
    vrc_bvh bvh; /* Its root is always a node. */
    const vrc_kernel_table *kernel;
    vrc_mesh_kind kind;
    uint32_t flags;  /* VRC_MESH_ bits. */
    float radius;    /* Above zero only for a sphere or a capsule, whose one triangle is its axis. */
    vrc_aabb bounds; /* Of the surface, without a margin. */
    uint32_t triangle_count;
    const uint32_t *split_bits; /* A bit for each triangle, set if it is split. NULL if none is. */
    vrc_bvh unique_bvh;         /* In the same block as `bvh`, and equal to it if no triangle is split. See
                                   split_triangles.h. */
    uint32_t first_leaf;        /* A ref. Plain leaves are contiguous, after the nodes. */
    uint32_t leaf_count;
    vrc_kdop26 kdop;
    union {
        vrc_capsule capsule; /* Also of a sphere. */
        vrc_obb box;
    } shape;
    struct vrc_edge *boundary; /* Of a solid that is not closed. See edges.h. */
    size_t boundary_count;
    bool is_boundary_loaded; /* From a saved mesh, so that it need not be found. */
    bool is_of_character;    /* It changes with a walker, so only that walker's instance may have it. */
    size_t block_size;
    vrc_allocator allocator;
    long ref_count; /* One for the caller and one for each instance. It is changed atomically. */
};

VRC_INLINE bool vrc_mesh_is_solid(const vrc_mesh *mesh) { return mesh->flags & VRC_MESH_SOLID; }

VRC_INLINE bool vrc_mesh_is_round(const vrc_mesh *mesh)
{
    return mesh->kind == VRC_MESH_KIND_SPHERE || mesh->kind == VRC_MESH_KIND_CAPSULE;
}

/* The one triangle of a round mesh. */
VRC_INLINE vrc_triangle vrc_round_triangle(const vrc_mesh *mesh)
{
    return (vrc_triangle){mesh->shape.capsule.a, mesh->shape.capsule.b, mesh->shape.capsule.b};
}

/* Whether the mesh is a solid that may have a boundary. */
VRC_INLINE bool vrc_mesh_may_be_open(const vrc_mesh *mesh)
{
    return mesh->kind == VRC_MESH_KIND_TRIANGLES && vrc_mesh_is_solid(mesh);
}

/* Whether the mesh's BVH may have spatial splits. */
VRC_INLINE bool vrc_mesh_may_split(const vrc_mesh *mesh)
{
    return mesh->kind == VRC_MESH_KIND_TRIANGLES && !(mesh->flags & VRC_MESH_DEFORMABLE);
}

/* The two halves of a creation. The first checks `desc`, copies it to `full`, and allocates a mesh without a
 * BVH. The second builds the BVH unless one was loaded in between. On failure it destroys the mesh. */
vrc_status vrc_begin_mesh(vrc_mesh_kind kind, const vrc_mesh_desc *desc, vrc_mesh_desc *full, vrc_mesh **mesh,
                          vrc_error *error);
vrc_status vrc_finish_mesh(vrc_mesh *mesh, const vrc_mesh_desc *full, vrc_mesh **out, vrc_error *error);

/* Sets the bounds and the k-DOP of a mesh whose BVH is complete. `bounds` is the AABB of its triangles. */
void vrc_set_mesh_bounds(vrc_mesh *mesh, vrc_aabb bounds);

/* vrc_mesh_create, for the triangles of any kind of mesh. */
vrc_status vrc_create_mesh_of_kind(vrc_mesh_kind kind, const vrc_mesh_desc *desc, vrc_mesh **out,
                                   vrc_error *error);

/* vrc_mesh_cast_ray and vrc_mesh_blocks_ray, for a mesh that is not round and arguments that are not NULL. */
VRC_INLINE bool vrc_mesh_closest_hit(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit)
{
    return mesh->kernel->cast_ray(&mesh->bvh, ray, hit);
}

VRC_INLINE bool vrc_mesh_any_hit(const vrc_mesh *mesh, const vrc_ray *ray)
{
    return mesh->kernel->blocks_ray(&mesh->bvh, ray);
}

/* Gives a capsule mesh another valid shape, without allocating. */
void vrc_mesh_set_capsule(vrc_mesh *mesh, const vrc_capsule *capsule);

/* Refits the BVH to a descriptor that vrc_read_mesh_desc has read, and sets the bounds. */
void vrc_refit_triangles(vrc_mesh *mesh, const vrc_mesh_desc *full);

/* The transform from mesh space to that of a query at `center`, for a mesh that is not transformed. */
VRC_INLINE vrc_query_transform vrc_query_transform_from(vrc_vec3 center, float margin)
{
    return (vrc_query_transform){
        {{1, 0, 0, -center.x}, {0, 1, 0, -center.y}, {0, 0, 1, -center.z}}, true, margin};
}

/* Adds a reference, which vrc_mesh_destroy releases. */
vrc_mesh *vrc_mesh_retain(const vrc_mesh *mesh);

/* Visits every triangle once, by brute force. Returns false if a visit ended the loop. */
bool vrc_visit_every_triangle(const vrc_mesh *mesh, vrc_collector *collector);

typedef bool vrc_aabb_test(const vrc_collector *collector, const vrc_aabb *box);

/* Scalar traversal: visits once the triangles of each leaf whose AABB, and whose ancestors' AABBs, pass the
 * test, which may be NULL. Returns false if a visit ended the traversal. */
bool vrc_traverse_mesh(const vrc_mesh *mesh, vrc_aabb_test *test, vrc_collector *collector);

/* Whether two ordered values of t are equal or adjacent floats, and so count as one hit. */
bool vrc_same_surface(float earlier, float later);

#endif
