/* An oriented box (OBB) fitted to the triangles of a subtree, when a query needs it.
 *
 * The AABBs of long slanted triangles overlap however the BVH groups them. Two fans that cut each other have
 * a quadratic number of overlapping AABBs, but only a linear number of overlapping OBBs. */
#ifndef VRC_MESH_SUBTREE_OBB_H
#define VRC_MESH_SUBTREE_OBB_H

#include "math/affine.h"
#include "mesh/mesh_internal.h"

/* The points origin + a * x + b * y + c * z, for a, b and c within the half size. x is along the triangles,
 * and z along their normal. */
typedef struct vrc_subtree_obb {
    affine frame;
    dvec3 half_size;
} vrc_subtree_obb;

/* Fits an OBB, and transforms it by `map` unless that is NULL. Each triangle takes one from the budget. False
 * when that runs out. */
bool vrc_fit_subtree_obb(const vrc_mesh *mesh, uint32_t ref, const affine *map, double *budget,
                         vrc_subtree_obb *obb);

/* Whether two OBBs in one space are more than `margin` apart in every coordinate, along one of a few axes. */
bool vrc_subtree_obbs_are_apart(const vrc_subtree_obb *a, const vrc_subtree_obb *b, double margin);

#endif
