/* The cache section of a saved mesh: what is slow to compute from its triangles. It holds the BVH's topology,
 * and the boundary of a solid. It holds no refs, and no AABB that is not checked against the triangles. */
#ifndef VRC_MESH_SAVED_BVH_H
#define VRC_MESH_SAVED_BVH_H

#include "core/archive.h"
#include "mesh/mesh_internal.h"

/* The archive may only be measuring. */
void vrc_write_bvh(vrc_archive *cache, const vrc_mesh *mesh);

/* Gives a mesh from vrc_begin_mesh its BVH and bounds, and its boundary if it was saved as a solid. What the
 * cache does not hold in a usable and valid form is left for vrc_finish_mesh. False without memory. */
bool vrc_load_bvh(vrc_archive *cache, vrc_mesh *mesh, const vrc_mesh_desc *desc, bool was_solid);

#endif
