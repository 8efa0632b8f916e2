/* The BVH traversal that the queries of a convex shape share. It culls by the shape's bounding capsule, and
 * by slabs around the shape. */
#ifndef VRC_SCENE_CONVEX_QUERY_H
#define VRC_SCENE_CONVEX_QUERY_H

#include "bvh/swept_slabs.h"
#include "scene/capsule_query.h"
#include "shape/convex_sliding.h"

#include <vrcollide/convex.h>

typedef struct vrc_scene_convex_query {
    vrc_scene_capsule_query base;
    const vrc_dconvex *shape;
    vrc_swept_slabs slabs;
    bool is_at_start; /* Set by vrc_query_touching_convex. */
} vrc_scene_convex_query;

/* A triangle of the current instance. It refers to itself, so it must not be copied. */
typedef struct vrc_convex_candidate {
    vrc_obstacle obstacle;
    vrc_dhull hull;
    double radius; /* The sum of the shape's and the obstacle's. */
} vrc_convex_candidate;

/* False for an invalid shape or transform. */
bool vrc_read_convex(const vrc_convex *convex, const vrc_mat4 *transform, vrc_dconvex *shape);

/* False if the motion is invalid, or no instance can match. */
bool vrc_begin_convex_query(vrc_scene_convex_query *q, const vrc_scene *scene, const vrc_dconvex *shape,
                            vrc_vec3 motion, const vrc_filter *filter);

/* Visits the triangles that the shape may touch along its motion. Returns false if `visit`
 * stopped the traversal. */
bool vrc_query_swept_convex(vrc_scene_convex_query *q, vrc_triangle_visit *visit);

/* The same for the triangles that may be within a small distance of the shape at its start. The query cannot
 * sweep afterwards. */
bool vrc_query_touching_convex(vrc_scene_convex_query *q, double distance, vrc_triangle_visit *visit);

/* Lets the rest of a sweep's traversal cull by the shape's plane of this normal, which may have any length. A
 * visit may call it once. A plane that separates one triangle of a fine mesh separates most of its
 * neighbours. */
void vrc_learn_plane(vrc_scene_convex_query *q, dvec3 normal);

/* False if the filter culls the triangle as back-facing. */
bool vrc_load_convex_candidate(const vrc_scene_convex_query *q, const vrc_triangle *corners,
                               vrc_convex_candidate *candidate);

/* Whether the shape touches a candidate at its start. `closest` may be NULL. */
bool vrc_convex_touches(const vrc_scene_convex_query *q, const vrc_convex_candidate *candidate,
                        vrc_closest_points *closest);

/* Moves closest points from an obstacle's triangle to its surface. */
static inline vrc_closest_points vrc_on_obstacle(const vrc_obstacle *obstacle, vrc_closest_points closest)
{
    if (!(obstacle->radius > 0)) return closest;
    const dvec3 normal = d3_unit_or(closest.direction, d3(0, 1, 0));
    return (vrc_closest_points){closest.distance - obstacle->radius,
                                d3_add_scaled(closest.point, normal, obstacle->radius), normal};
}

static inline bool vrc_load_for_convex(const vrc_scene_convex_query *q, vrc_solid_loader *load,
                                       vrc_solid_candidate *solid)
{
    return load(&q->base.query, &(vrc_query_shape){q->base.capsule.center, &q->shape->hull, q->shape->radius},
                solid);
}

/* For a visit_solid callback. If the current instance is not round and vrc_load_exit has a contact,
 * this writes it and returns VRC_SOLID_STOP. Otherwise it returns what is left to
 * do. */
vrc_solid_result vrc_find_convex_exit(const vrc_scene_convex_query *q, vrc_solid_candidate *way_out);

#endif
