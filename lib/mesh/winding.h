/* The generalised winding number of a mesh about a point: Jacobson, Kavan and Sorkine-Hornung, "Robust
 * Inside-Outside Segmentation using Generalized Winding Numbers" (2013). It is 1 inside a closed mesh that is
 * wound outwards and 0 outside, and it varies smoothly across a hole. */
#ifndef VRC_MESH_WINDING_H
#define VRC_MESH_WINDING_H

#include "math/dvec3.h"
#include "mesh/edges.h"

/* `boundary` holds the edges that have an excess, in their listed order. The cost is that of one raycast,
 * plus one arc tangent for each of them. The result does not depend on the BVH. */
double vrc_winding_number(const vrc_mesh *mesh, const vrc_edge *boundary, size_t boundary_count,
                          vrc_vec3 point);

/* Whether the winding number of a solid that is not round is above one half in size. A point on the surface
 * may get either answer. */
bool vrc_mesh_encloses(const vrc_mesh *mesh, vrc_vec3 point);

/* The gradient of a solid's winding number, away from its triangles. It is zero for a closed mesh. */
dvec3 vrc_winding_gradient(const vrc_mesh *mesh, dvec3 point);

#endif
