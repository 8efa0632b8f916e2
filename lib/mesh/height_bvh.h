/* The block of a height field: its vrc_height_grid, the nodes above the tiles, the tiles and the heights. */
#ifndef VRC_MESH_HEIGHT_BVH_H
#define VRC_MESH_HEIGHT_BVH_H

#include "mesh/mesh_internal.h"

#include <vrcollide/height_field.h>

/* Allocates the block for a valid descriptor. Returns where the heights go, or NULL without memory. */
float *vrc_allocate_height_field(vrc_mesh *mesh, const vrc_height_field_desc *desc);

/* Writes the nodes and the tiles from the heights, and returns the AABB of the triangles. */
vrc_aabb vrc_build_height_bvh(vrc_mesh *mesh);

/* The triangle with an index, even if it is a hole. */
vrc_triangle vrc_height_triangle(const vrc_height_grid *grid, uint32_t index);

#endif
