/* Finds the pairs of triangles of two meshes that may intersect. The caller runs the exact test. */
#ifndef VRC_MESH_TRIANGLE_PAIRS_H
#define VRC_MESH_TRIANGLE_PAIRS_H

#include "math/affine.h"
#include "mesh/mesh_internal.h"

/* One of the two meshes. It must not be empty. */
typedef struct vrc_pair_side {
    const vrc_mesh *mesh;
    affine map; /* From this mesh's space to the other's. */
    vrc_query_transform
        to_other; /* The same in floats, with a margin that covers the exact test's rounding. */
    float scale;  /* Proportional to the world length of a unit of this mesh's space. */
} vrc_pair_side;

/* The first member of the caller's own state. */
typedef struct vrc_pair_query vrc_pair_query;
struct vrc_pair_query {
    vrc_pair_side sides[2];
    /* Gives the triangle, of sides[side], that the following candidates pair with. */
    void (*begin_triangle)(vrc_pair_query *query, int side, const vrc_triangle *corners,
                           uint32_t triangle_index);
    /* Gives a triangle of the other side. Returns false to end the traversal. */
    bool (*visit_candidate)(vrc_pair_query *query, const vrc_triangle *corners, uint32_t triangle_index);
    double fit_budget, fit_reserve; /* The traversal's own. */
    vrc_unpacked *rooms;            /* One for each side, during the traversal. */
};

/* Visits each candidate pair once. Returns false if a visit ended the traversal. */
bool vrc_visit_triangle_pairs(vrc_pair_query *query);

#endif
