/* Reading a mesh's nodes and leaves in scalar code, whatever their format. */
#ifndef VRC_MESH_READER_H
#define VRC_MESH_READER_H

#include "mesh/mesh_internal.h"

VRC_INLINE bool vrc_is_mesh_leaf(const vrc_mesh *mesh, uint32_t ref)
{
    return vrc_ref_is_leaf(ref) && !vrc_is_tile_node(&mesh->bvh, ref);
}

/* The rows of a node or a leaf. They may be in `room`, which serves one depth-first traversal: a leaf lasts
 * until the next leaf is read, and a node while its subtree is read. Any lane may be unused, and the corners
 * in an unused lane may be NaN. */
VRC_INLINE const float *vrc_read_rows(const vrc_mesh *mesh, uint32_t ref, vrc_unpacked *room)
{
    if (!vrc_ref_is_leaf(ref)) return vrc_bvh_node_at(&mesh->bvh, ref);
    return mesh->bvh.format ? mesh->kernel->unpack(&mesh->bvh, ref, room) : vrc_bvh_leaf_at(&mesh->bvh, ref);
}

/* A bit for each used lane of a node. */
VRC_INLINE uint32_t vrc_child_lanes(const float *node, unsigned width)
{
    uint32_t lanes = 0;
    for (unsigned lane = 0; lane < width; lane++) lanes |= (uint32_t)vrc_node_has_child(node, lane) << lane;
    return lanes;
}

#endif
