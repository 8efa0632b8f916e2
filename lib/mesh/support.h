/* The support function of a mesh's convex hull. */
#ifndef VRC_MESH_SUPPORT_H
#define VRC_MESH_SUPPORT_H

#include "math/dvec3.h"
#include "mesh/mesh_internal.h"

/* The vertex that is farthest along a direction. A tie goes to the lowest triangle, whatever the BVH. */
vrc_vec3 vrc_mesh_support(const vrc_mesh *mesh, dvec3 direction);

#endif
