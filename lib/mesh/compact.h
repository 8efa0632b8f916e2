/* Packing a finished BVH into the format of a compact mesh, which bvh/packed.h describes. */
#ifndef VRC_MESH_COMPACT_H
#define VRC_MESH_COMPACT_H

#include "mesh/mesh_internal.h"

/* Replaces the mesh's block. Without memory it returns false, and the mesh must be destroyed. */
bool vrc_compact_mesh(vrc_mesh *mesh);

#endif
