/* Copying triangles from the caller's arrays into a leaf whose indices are known. */
#ifndef VRC_MESH_FILL_LEAF_H
#define VRC_MESH_FILL_LEAF_H

#include "mesh/mesh_internal.h"

/* Writes the corners of the triangles that the leaf's indices name, and returns their AABB, without a margin.
 * The descriptor must have been read by vrc_read_mesh_desc. */
vrc_aabb vrc_fill_leaf(float *leaf, size_t width, const vrc_mesh_desc *desc);

#endif
