/* The BVH traversal that OBB overlaps and triangle lists share. */
#ifndef VRC_SCENE_OBB_QUERY_H
#define VRC_SCENE_OBB_QUERY_H

#include "scene/query.h"

/* The base of a box query: the first member of its struct. */
typedef struct vrc_obb_query {
    vrc_query query;
    affine frame;      /* Box space to world space. */
    affine from_world; /* World space to box space. */
    vrc_vec3 half_size;
    vrc_aabb bounds;  /* In world space. */
    bool tests_aabbs; /* Whether the query tests the AABB of each triangle, and not the triangle. */
} vrc_obb_query;

static inline void vrc_set_obb_frame(vrc_obb_query *q, affine axes, dvec3 center, vrc_vec3 half_size)
{
    q->frame = axes;
    q->frame.origin = center;
    q->from_world = affine_inverse(&q->frame);
    q->half_size = half_size;
}

/* Visits the triangles of the current instance, which is not round, that may overlap the box. */
bool vrc_obb_visit_triangles(vrc_obb_query *q);

/* Whether the filter accepts a triangle of the current instance. */
bool vrc_obb_accepts(const vrc_obb_query *q, const vrc_triangle *corners, uint32_t triangle_index);

#endif
