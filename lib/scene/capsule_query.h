/* Spheres, capsules and points against a scene: the walk that their queries share. */
#ifndef VRC_SCENE_CAPSULE_QUERY_H
#define VRC_SCENE_CAPSULE_QUERY_H

#include "scene/query.h"
#include "shape/triangle_sweep.h"

typedef struct vrc_pill_query {
    vrc_query query;
    vrc_dcapsule pill;
    vrc_capsule_query world;
    bool is_moving; /* Whether the walk follows the motion, or looks around the start. */

    /* The best result so far, for queries that have one. Its t is a fraction of the motion or a distance. */
    bool has_best;
    vrc_instance best_instance;
    uint32_t best_triangle;
    vrc_toi best;
    vrc_dtriangle best_face;
} vrc_pill_query;

typedef bool vrc_triangle_visit(vrc_collector *collector, const vrc_triangle *corners, uint32_t number,
                                float least);

/* False when the shape or the motion is invalid, or nothing can answer. */
bool vrc_begin_pill_query(vrc_pill_query *q, const vrc_scene *scene, const vrc_capsule *capsule,
                          vrc_vec3 motion, const vrc_filter *filter);

/* These visit the triangles that may be within a distance of the axis, or in the way of the motion. They
 * return false when a visit ended the walk. */
bool vrc_walk_near(vrc_pill_query *q, float distance, vrc_triangle_visit *visit);
bool vrc_walk_swept(vrc_pill_query *q, vrc_triangle_visit *visit);

/* Makes a candidate's face. False when the filter wants only front faces and this is none. */
static inline bool vrc_see_face(const vrc_pill_query *q, const vrc_triangle *corners, vrc_dtriangle *face)
{
    vrc_make_world_dtriangle(&q->query.slot->placement, corners, q->pill.center, face);
    return !vrc_wants_front_faces(&q->query) || !vrc_dtriangle_is_back_facing(face);
}

/* Keeps a result if it is the best and the filter's callback takes it. Results are ranked in double
 * precision: beside a seam, a face and its neighbour's edge can have the same float and different normals. */
void vrc_offer_best(vrc_pill_query *q, const vrc_toi *result, const vrc_dtriangle *face, uint32_t number);

/* Writes the best result, if there is one and `hit` is not NULL, and says whether there is. */
bool vrc_write_best(const vrc_pill_query *q, float t, vrc_hit *hit);

#endif
