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
    q->is_at_start = false;
    q->base.capsule = shape->capsule;
    q->base.capsule.radius = (shape->capsule.radius + shape->radius) * (1 + 2 * FLT_EPSILON);
    vrc_capsule_query_in_world(&q->base.capsule, motion, &q->base.world);
    return true;
}

/* The margin covers the rounding of the normal and of the bounds. The clamp changes the path by at most
 * 2^-60. */
static void add_slab(vrc_scene_convex_query *q, dvec3 normal, double low, double high)
{
    const vrc_vec3 rounded = d3_round(normal);
    const double closing = d3_dot(d3_from(rounded), d3_from(q->base.world.motion));
    const double grow =
        q->shape->radius + VRC_AABB_MARGIN * (q->shape->hull.size + q->shape->radius) + 0x1p-59;
    q->slabs.slabs[vrc_slab_index(q->slabs.added++)] =
        (vrc_swept_slab){rounded, (float)(low - grow), (float)(high + grow),
                         (float)double_clamp(1 / closing, -0x1p60, 0x1p60)};
}

/* The slab of a normal that encloses the AABB of the points before their transform. */
static void add_box_slab(vrc_scene_convex_query *q, dvec3 direction)
{
    const affine *map = &q->shape->hull.map;
    const daabb *box = &q->shape->local_bounds;
    const dvec3 normal = d3_unit_or(direction, d3(0, 1, 0)), local = affine_unrotate(map, normal);
    const dvec3 half = d3_scale(d3_sub(box->high, box->low), 0.5);
    const double middle = d3_dot(local, d3_add(box->low, half)) + d3_dot(normal, map->origin),
                 within = d3_dot(d3_abs(local), half);
    add_slab(q, normal, middle - within, middle + within);
}

static void add_fixed_slabs(vrc_scene_convex_query *q)
{
    const daabb *bounds = &q->shape->bounds;
    const affine faces = affine_cofactors(&q->shape->hull.map);
    q->slabs.added = 0;
    add_slab(q, d3(1, 0, 0), bounds->low.x, bounds->high.x);
    add_slab(q, d3(0, 1, 0), bounds->low.y, bounds->high.y);
    add_slab(q, d3(0, 0, 1), bounds->low.z, bounds->high.z);
    add_box_slab(q, faces.x), add_box_slab(q, faces.y), add_box_slab(q, faces.z);
    q->base.world.slabs = &q->slabs;
}

bool vrc_query_swept_convex(vrc_scene_convex_query *q, vrc_triangle_visit *visit)
{
    add_fixed_slabs(q);
    return vrc_query_swept(&q->base, visit);
}

/* Only the sweep's traversal uses slabs, so this is a sweep by zero. */
bool vrc_query_touching_convex(vrc_scene_convex_query *q, double distance, vrc_triangle_visit *visit)
{
    const float grow = (float)distance * (1 + 2 * FLT_EPSILON);
    q->base.capsule.radius += grow;
    vrc_capsule_query_in_world(&q->base.capsule, v3(0, 0, 0), &q->base.world);
    add_fixed_slabs(q);
    for (int i = 0; i < VRC_FIXED_SLABS; i++) q->slabs.slabs[i].low -= grow, q->slabs.slabs[i].high += grow;
    q->is_at_start = true;
    const bool has_finished = vrc_query_swept(&q->base, visit);
    q->base.is_sweep = false;
    return has_finished;
}

void vrc_learn_plane(vrc_scene_convex_query *q, dvec3 normal)
{
    const dvec3 unit = d3_unit_or(normal, d3(0, 1, 0));
    add_slab(q, unit, -vrc_dhull_extent(&q->shape->hull, d3_negate(unit)), 2 * q->shape->hull.size);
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
    if (vrc_mesh_is_round(q->base.query.slot->mesh))
        return vrc_load_solid(&q->base, way_out) ? VRC_SOLID_VISIT_TRIANGLES : VRC_SOLID_DONE;
    return vrc_load_for_convex(q, vrc_load_exit, way_out) ? VRC_SOLID_STOP : VRC_SOLID_VISIT_TRIANGLES;
}
