/* A 26-DOP (discrete oriented polytope) around a mesh. For a rotated mesh it gives a much tighter AABB than
 * the mesh's own AABB does. It is the same for every kernel. */
#ifndef VRC_MESH_KDOP_H
#define VRC_MESH_KDOP_H

#include "math/dvec3.h"

#include <vrcollide/mesh.h>

/* support[13 + 9i + 3j + k] bounds every vertex's dot product with (i, j, k), for i, j and k from -1 to 1. */
typedef struct vrc_kdop26 {
    float support[27];
} vrc_kdop26;

/* Encloses the mesh's triangles, of which there must be at least one. It reads the BVH and the bounds. */
void vrc_make_kdop26(const vrc_mesh *mesh, vrc_kdop26 *kdop);

/* Bounds on the vertices' dot products with any direction. */
void vrc_kdop26_range(const vrc_kdop26 *kdop, dvec3 direction, double *low, double *high);

#endif
