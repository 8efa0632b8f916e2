/* Refitting: the BVH keeps its topology, and gets new triangles and AABBs from the leaves up. */
#include "core/error.h"
#include "mesh/fill_leaf.h"
#include "mesh/source.h"

#include <vrcollide/saved_mesh.h>

enum { MIN_TRIANGLES_FOR_TASKS = 16384 };

static vrc_aabb refit_child(const vrc_bvh *bvh, const vrc_mesh_desc *desc, float *node, unsigned lane);

/* Returns the subtree's AABB, without a margin. */
static vrc_aabb refit_subtree(const vrc_bvh *bvh, const vrc_mesh_desc *desc, uint32_t ref)
{
    if (vrc_ref_is_leaf(ref)) return vrc_fill_leaf(vrc_bvh_leaf_at(bvh, ref), bvh->width, desc);
    float *node = vrc_bvh_node_at(bvh, ref);
    vrc_aabb bounds = aabb_empty();
    for (unsigned lane = 0, count = vrc_node_child_count(node, bvh->width); lane < count; lane++)
        bounds = aabb_union(bounds, refit_child(bvh, desc, node, lane));
    return bounds;
}

static vrc_aabb refit_child(const vrc_bvh *bvh, const vrc_mesh_desc *desc, float *node, unsigned lane)
{
    const uint32_t ref = vrc_node_refs(node, bvh->width)[lane];
    const vrc_aabb bounds = refit_subtree(bvh, desc, ref);
    vrc_node_set(node, bvh->width, lane, vrc_aabb_with_margin(bounds), ref);
    return bounds;
}

/* One task for each child of the root. */
typedef struct root_tasks {
    const vrc_bvh *bvh;
    const vrc_mesh_desc *desc;
    vrc_aabb bounds[VRC_MAX_WIDTH];
} root_tasks;

static void refit_child_of_root(void *context, uint32_t lane)
{
    root_tasks *t = context;
    t->bounds[lane] = refit_child(t->bvh, t->desc, vrc_bvh_node_at(t->bvh, t->bvh->root), lane);
}

static vrc_aabb refit_bvh(const vrc_bvh *bvh, const vrc_mesh_desc *desc)
{
    if (!desc->tasks || desc->triangle_count < MIN_TRIANGLES_FOR_TASKS)
        return refit_subtree(bvh, desc, bvh->root);
    root_tasks t = {.bvh = bvh, .desc = desc};
    const unsigned count = vrc_node_child_count(vrc_bvh_node_at(bvh, bvh->root), bvh->width);
    desc->tasks->run(desc->tasks->user, refit_child_of_root, &t, count);
    vrc_aabb bounds = aabb_empty();
    for (unsigned lane = 0; lane < count; lane++) bounds = aabb_union(bounds, t.bounds[lane]);
    return bounds;
}

void vrc_refit_triangles(vrc_mesh *mesh, const vrc_mesh_desc *full)
{
    vrc_set_mesh_bounds(mesh, refit_bvh(&mesh->bvh, full));
}

vrc_status vrc_mesh_refit(vrc_mesh *mesh, const vrc_mesh_desc *desc, vrc_error *error)
{
    vrc_clear_error(error);
    if (!mesh) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "mesh is NULL");
    if (!(mesh->flags & VRC_MESH_DEFORMABLE))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the mesh was not made with VRC_MESH_DEFORMABLE");
    vrc_mesh_desc full;
    const vrc_status status = vrc_read_mesh_desc(desc, &full, error);
    if (status != VRC_OK) return status;
    if (full.triangle_count != mesh->triangle_count)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "desc has %lu triangles, but the mesh has %lu",
                        (unsigned long)full.triangle_count, (unsigned long)mesh->triangle_count);
    vrc_refit_triangles(mesh, &full);
    return VRC_OK;
}
