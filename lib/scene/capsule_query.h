/* The BVH traversal that point, sphere and capsule queries on a scene share. */
#ifndef VRC_SCENE_CAPSULE_QUERY_H
#define VRC_SCENE_CAPSULE_QUERY_H

#include "scene/one_way.h"
#include "scene/solid_contact.h"
#include "shape/triangle_sweep.h"

typedef struct vrc_scene_capsule_query vrc_scene_capsule_query;

/* What a traversal does after it has visited a solid as a whole. */
typedef enum vrc_solid_result {
    VRC_SOLID_STOP, /* End the traversal. */
    VRC_SOLID_DONE, /* Go on to the next instance. */
    VRC_SOLID_VISIT_TRIANGLES
} vrc_solid_result;

struct vrc_scene_capsule_query {
    vrc_query query;
    vrc_dcapsule capsule;
    vrc_capsule_query world;
    bool is_sweep;            /* True for a sweep, false for a query around the start position. */
    bool is_list;             /* Set by a query that must get each triangle only once. */
    bool culls_back_faces;    /* Of the current instance. From the filter, or set by visit_solid. */
    bool must_start_in_front; /* Whether a one-way triangle needs the whole capsule in front of it. */
    /* If set, it is called first for each solid instance. The triangle of a round mesh is its axis, and is
     * visited with a lower bound of zero. */
    vrc_solid_result (*visit_solid)(vrc_scene_capsule_query *q);

    /* The best result so far, in queries that keep one. Its t is a sweep fraction or a distance. */
    bool has_best;
    vrc_instance best_instance;
    uint32_t best_triangle;
    vrc_toi best;
    vrc_dtriangle best_dtriangle;
};

typedef bool vrc_triangle_visit(vrc_collector *collector, const vrc_triangle *corners,
                                uint32_t triangle_index, float lower_bound);

/* False if the shape or the motion is invalid, or no instance can match. */
bool vrc_begin_capsule_query(vrc_scene_capsule_query *q, const vrc_scene *scene, const vrc_capsule *capsule,
                             vrc_vec3 motion, const vrc_filter *filter);

/* These visit the triangles that may be within `distance` of the capsule's axis, or that the sweep may hit.
 * They return false if `visit` stopped the traversal. */
bool vrc_query_nearby(vrc_scene_capsule_query *q, float distance, vrc_triangle_visit *visit);
bool vrc_query_swept(vrc_scene_capsule_query *q, vrc_triangle_visit *visit);

/* vrc_one_way_blocks for this query. */
bool vrc_one_way_blocks_capsule(const vrc_scene_capsule_query *q, const vrc_dtriangle *triangle);

/* Transforms a candidate triangle to world space. False if the filter culls it as back-facing. */
static inline bool vrc_load_candidate(const vrc_scene_capsule_query *q, const vrc_triangle *corners,
                                      vrc_dtriangle *triangle)
{
    vrc_make_world_dtriangle(&q->query.slot->transform, corners, q->capsule.center, triangle);
    if (vrc_is_one_way(&q->query)) return vrc_one_way_blocks_capsule(q, triangle);
    return !q->culls_back_faces || !vrc_dtriangle_is_back_facing(triangle);
}

/* Loads the capsule's one contact with the current instance: that of vrc_load_exit, or for a round mesh one
 * that may be separated. False if there is none, or if the filter rejects it. The filter's callback is not
 * asked about a round mesh. */
bool vrc_load_solid(const vrc_scene_capsule_query *q, vrc_solid_candidate *solid);

/* vrc_load_penetration for the capsule. */
bool vrc_load_capsule_penetration(const vrc_scene_capsule_query *q, vrc_solid_candidate *solid);

/* What is left to do for a solid that has no such contact. */
static inline vrc_solid_result vrc_without_solid_contact(const vrc_scene_capsule_query *q)
{
    return vrc_mesh_is_round(q->query.slot->mesh) ? VRC_SOLID_DONE : VRC_SOLID_VISIT_TRIANGLES;
}

/* Whether a result on the current instance is the best so far. Results are compared in double precision: near
 * a shared edge, a triangle's interior and its neighbour's edge can give the same float t with different
 * normals. */
static inline bool vrc_beats_best(const vrc_scene_capsule_query *q, double t, uint32_t triangle_index)
{
    if (!q->has_best) return true;
    if (t != q->best.t) return t < q->best.t;
    return vrc_triangle_order(q->query.instance, triangle_index) <
           vrc_triangle_order(q->best_instance, q->best_triangle);
}

/* Keeps a result if it is the best so far and the filter's callback accepts it. */
void vrc_keep_if_best(vrc_scene_capsule_query *q, const vrc_toi *result, const vrc_dtriangle *triangle,
                      uint32_t triangle_index);

/* Returns whether there is a result, and writes it unless `hit` is NULL. */
bool vrc_write_best(const vrc_scene_capsule_query *q, float t, vrc_hit *hit);

#endif
