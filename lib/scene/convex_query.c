#include "scene/convex_query.h"

bool vrc_read_convex(const vrc_convex *convex, const vrc_mat4 *transform, vrc_dconvex *shape)
{
    if (!convex || (transform && !has_affine_last_row(transform))) return false;
    const affine map = affine_from(transform);
    return vrc_make_dconvex(convex->points, convex->count, convex->radius, &map, shape);
}

bool vrc_begin_convex_query(vrc_scene_convex_query *q, const vrc_scene *scene, const vrc_dconvex *shape,
                            vrc_vec3 motion, const vrc_filter *filter)
{
    const vrc_capsule point = {.radius = 0};
    if (!vrc_begin_capsule_query(&q->base, scene, &point, motion, filter)) return false;
    q->shape = shape;
    q->base.capsule = shape->capsule;
    q->base.capsule.radius = (shape->capsule.radius + shape->radius) * (1 + 2 * FLT_EPSILON);
    vrc_capsule_query_in_world(&q->base.capsule, motion, &q->base.world);
    return true;
}

bool vrc_load_convex_candidate(const vrc_scene_convex_query *q, const vrc_triangle *corners,
                               vrc_convex_candidate *candidate)
{
    if (!vrc_load_candidate(&q->base, corners, &candidate->obstacle.triangle)) return false;
    candidate->obstacle.radius = q->base.query.slot->transform.radius;
    candidate->radius = (double)q->shape->radius + candidate->obstacle.radius;
    vrc_dhull_of_triangle(&candidate->obstacle.triangle, &candidate->hull);
    return true;
}

bool vrc_convex_touches(const vrc_scene_convex_query *q, const vrc_convex_candidate *candidate,
                        vrc_closest_points *closest)
{
    /* As for a capsule, a distance that rounds to the radius is a touch. */
    if (!vrc_dhulls_are_within(&q->shape->hull, &candidate->hull, candidate->radius * (1 + 0x1p-25)))
        return false;
    if (closest) *closest = vrc_dhull_closest_points(&q->shape->hull, &candidate->hull);
    return true;
}

vrc_solid_result vrc_find_convex_exit(const vrc_scene_convex_query *q, vrc_solid_candidate *way_out)
{
    /* A round mesh is a candidate like any triangle, unless the filter rejects it. */
    if (!vrc_load_solid(&q->base, way_out)) return vrc_without_solid_contact(&q->base);
    if (vrc_mesh_is_round(q->base.query.slot->mesh)) return VRC_SOLID_VISIT_TRIANGLES;
    vrc_closest_points *closest = &way_out->closest;
    closest->distance = -d3_dot(closest->point, closest->direction) -
                        vrc_dhull_extent(&q->shape->hull, d3_negate(closest->direction));
    return VRC_SOLID_STOP;
}
