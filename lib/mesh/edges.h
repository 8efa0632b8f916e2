/* How a mesh's triangles share edges. Edges are matched by the exact positions of their ends, so a mesh need
 * not be welded. */
#ifndef VRC_MESH_EDGES_H
#define VRC_MESH_EDGES_H

#include "mesh/mesh_internal.h"

typedef struct vrc_edge {
    vrc_vec3 a, b;
    uint32_t uses;  /* By triangles. */
    int32_t excess; /* Those that run from a to b, less those that run back. */
} vrc_edge;

/* Lists each edge once, in an order that depends only on the positions. Release the list with the mesh's
 * allocator. NULL without memory. */
vrc_edge *vrc_list_edges(const vrc_mesh *mesh, size_t *count);

/* Stores the edges that have an excess in mesh->boundary, in their listed order. False without memory. */
bool vrc_find_boundary(vrc_mesh *mesh);

#endif
