/* A box against a scene's triangles: the walk that contacts and lists share. */
#ifndef VRC_SCENE_OBB_QUERY_H
#define VRC_SCENE_OBB_QUERY_H

#include "scene/query.h"

/* The first member of a query's own state. */
typedef struct vrc_obb_query {
    vrc_query query;
    affine frame;      /* From the box's own space to the world... */
    affine from_world; /* ...and back. */
    vrc_vec3 half_size;
    vrc_aabb bounds; /* In the world. */
} vrc_obb_query;

static inline void vrc_set_obb_frame(vrc_obb_query *q, affine axes, dvec3 center, vrc_vec3 half_size)
{
    q->frame = axes;
    q->frame.origin = center;
    q->from_world = affine_inverse(&q->frame);
    q->half_size = half_size;
}

/* A visit_instance, which hands on the triangles that may touch the box. */
bool vrc_search_obb_instance(vrc_collector *collector, uint32_t index);

/* Whether the filter passes a triangle of the instance being searched. */
bool vrc_obb_accepts(const vrc_obb_query *q, const vrc_triangle *corners, uint32_t number);

#endif
