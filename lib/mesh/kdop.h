/* A convex solid of 26 faces around a mesh. Turned any way, it gives a far tighter box than the mesh's own
 * box does, and it is the same whatever the kernel. */
#ifndef VRC_MESH_KDOP_H
#define VRC_MESH_KDOP_H

#include "math/dvec3.h"

#include <vrcollide/mesh.h>

/* No vertex has a larger dot product with (i, j, k), each from -1 to 1, than reach[13 + 9i + 3j + k]. */
typedef struct vrc_kdop26 {
    float reach[27];
} vrc_kdop26;

/* The descriptor has been checked, and has a vertex. */
void vrc_make_kdop26(const vrc_mesh_desc *desc, vrc_kdop26 *kdop);

/* Bounds on the vertices' dot products with any direction. */
void vrc_kdop26_range(const vrc_kdop26 *kdop, dvec3 direction, double *low, double *high);

#endif
