/* Sphere and capsule sweeps (shape casts) against a scene. */
#include "scene/capsule_query.h"

/* A support is a triangle that the shape touches at the start, within rounding, and does not move into. */
typedef struct sweep_query {
    vrc_scene_capsule_query base;
    bool may_have_support;      /* False once a search has shown that there is none. */
    vrc_closest_points support; /* The one found last. Its distance is zero if there is none. */
} sweep_query;

typedef struct support_search {
    vrc_scene_capsule_query base;
    sweep_query *sweep;
    const vrc_dtriangle *obstacle;
    double obstacle_radius, reach;
} support_search;

static bool ignores_leaving(const vrc_scene_capsule_query *q)
{
    return q->query.filter.flags & VRC_FILTER_IGNORE_LEAVING;
}

/* Whether all within a radius of a triangle is behind the plane of a support. */
static bool is_behind(const vrc_scene_capsule_query *q, vrc_closest_points support,
                      const vrc_dtriangle *obstacle, double radius)
{
    if (radius > 0)
        support.point = d3_add_scaled(support.point, d3_unit_or(support.direction, d3(0, 0, 0)), -radius);
    return vrc_is_behind_contact(&q->capsule, &support, obstacle);
}

/* Whether a surface is a support that has the obstacle behind its contact plane. */
static bool is_support(support_search *search, const vrc_closest_points *closest, uint32_t triangle_index)
{
    const vrc_scene_capsule_query *q = &search->base;
    if (closest->distance > search->reach || !vrc_is_leaving(closest, d3_from(q->world.motion))) return false;
    search->sweep->may_have_support = true;
    if (!is_behind(q, *closest, search->obstacle, search->obstacle_radius) ||
        !vrc_accepts(&q->query, triangle_index))
        return false;
    search->sweep->support = *closest;
    return true;
}

static bool find_support(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    support_search *search = (support_search *)collector;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(&search->base, corners, &triangle)) return true;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&search->base.capsule, &triangle);
    return !is_support(search, &closest, triangle_index);
}

static vrc_solid_result find_solid_support(vrc_scene_capsule_query *q)
{
    vrc_solid_candidate solid;
    if (!vrc_load_solid(q, &solid)) return vrc_without_solid_contact(q);
    return is_support((support_search *)q, &solid.closest, solid.triangle_index) ? VRC_SOLID_STOP
                                                                                 : VRC_SOLID_DONE;
}

/* Whether the shape slides over a triangle on a support, as it does over the next tile of a floor and over
 * that tile's sides. Any support counts, so the answer does not depend on the order of the traversal. */
static bool is_behind_support(sweep_query *sweep, const vrc_dtriangle *obstacle)
{
    if (!sweep->may_have_support) return false;
    const vrc_scene_capsule_query *q = &sweep->base;
    const double radius = q->query.slot->transform.radius;
    if (is_behind(q, sweep->support, obstacle, radius)) return true;
    support_search search = {{.query = q->query,
                              .capsule = q->capsule,
                              .world = q->world,
                              .culls_back_faces = vrc_wants_front_faces(&q->query),
                              .must_start_in_front = true,
                              .visit_solid = find_solid_support},
                             sweep,
                             obstacle,
                             radius,
                             q->capsule.radius + vrc_rest_tolerance(&q->capsule, 0)};
    sweep->may_have_support = false;
    return !vrc_query_nearby(&search.base, (float)search.reach * (1 + FLT_EPSILON), find_support);
}

static bool is_leaving(const vrc_scene_capsule_query *q, const vrc_closest_points *closest)
{
    return ignores_leaving(q) && vrc_is_leaving(closest, d3_from(q->world.motion));
}

static void keep_if_obstacle(sweep_query *sweep, const vrc_toi *result, const vrc_dtriangle *triangle,
                             uint32_t triangle_index)
{
    if (vrc_beats_best(&sweep->base, result->t, triangle_index) && !is_behind_support(sweep, triangle))
        vrc_keep_if_best(&sweep->base, result, triangle, triangle_index);
}

/* Stops the traversal at an initial overlap. */
static bool sweep_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                           float lower_bound)
{
    sweep_query *sweep = (sweep_query *)collector;
    const vrc_scene_capsule_query *q = &sweep->base;
    /* A split triangle is in several leaves. */
    if (q->has_best && triangle_index == q->best_triangle &&
        q->query.instance.index == q->best_instance.index)
        return true;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    if (!(lower_bound > 0)) {
        const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
        if (vrc_is_touching(&q->capsule, &closest))
            return is_leaving(q, &closest) || is_behind_support(sweep, &triangle) ||
                   !vrc_accepts(&q->query, triangle_index);
    }
    const dvec3 motion = d3_from(q->world.motion);
    if (ignores_leaving(q) && vrc_slides_along_dtriangle(&q->capsule, motion, &triangle)) return true;
    vrc_toi toi;
    if (vrc_sweep_dtriangle(&q->capsule, motion, &triangle, q->has_best ? q->best.t : VRC_SWEEP_END, &toi))
        keep_if_obstacle(sweep, &toi, &triangle, triangle_index);
    return true;
}

/* A shape that leaves a solid passes out through its back faces, but may hit it again from outside. */
static vrc_solid_result leave_solid(vrc_scene_capsule_query *q)
{
    if (vrc_mesh_is_round(q->query.slot->mesh)) return VRC_SOLID_DONE;
    q->culls_back_faces = true;
    return VRC_SOLID_VISIT_TRIANGLES;
}

static vrc_solid_result sweep_solid(vrc_scene_capsule_query *q)
{
    sweep_query *sweep = (sweep_query *)q;
    vrc_solid_candidate solid;
    if (!vrc_load_solid(q, &solid)) return vrc_without_solid_contact(q);
    if (vrc_is_touching(&q->capsule, &solid.closest)) {
        if (is_leaving(q, &solid.closest)) return leave_solid(q);
        return is_behind_support(sweep, &solid.triangle) || !vrc_accepts(&q->query, solid.triangle_index)
                   ? VRC_SOLID_DONE
                   : VRC_SOLID_STOP;
    }
    vrc_toi toi;
    if (vrc_sweep_round(&q->capsule, d3_from(q->world.motion), &solid.round,
                        q->has_best ? q->best.t : VRC_SWEEP_END, &toi))
        keep_if_obstacle(sweep, &toi, &solid.triangle, 0);
    return VRC_SOLID_DONE;
}

static vrc_solid_result find_deepest_solid(vrc_scene_capsule_query *q)
{
    vrc_solid_candidate solid;
    if (!vrc_load_solid(q, &solid) && (ignores_leaving(q) || !vrc_load_capsule_penetration(q, &solid)))
        return vrc_without_solid_contact(q);
    if (!vrc_is_touching(&q->capsule, &solid.closest)) return VRC_SOLID_DONE;
    if (is_leaving(q, &solid.closest)) return leave_solid(q);
    keep_if_obstacle((sweep_query *)q, &(vrc_toi){solid.closest.distance, solid.closest}, &solid.triangle,
                     solid.triangle_index);
    return VRC_SOLID_DONE;
}

static bool find_deepest(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    sweep_query *sweep = (sweep_query *)collector;
    const vrc_scene_capsule_query *q = &sweep->base;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
    if (vrc_is_touching(&q->capsule, &closest) && !is_leaving(q, &closest))
        keep_if_obstacle(sweep, &(vrc_toi){closest.distance, closest}, &triangle, triangle_index);
    return true;
}

bool vrc_scene_sweep_capsule(const vrc_scene *scene, const vrc_capsule *capsule, vrc_vec3 motion,
                             const vrc_filter *filter, vrc_hit *hit)
{
    sweep_query sweep;
    vrc_scene_capsule_query *q = &sweep.base;
    if (!vrc_begin_capsule_query(q, scene, capsule, motion, filter)) return false;
    sweep.may_have_support = ignores_leaving(q);
    sweep.support = (vrc_closest_points){0};
    q->must_start_in_front = true;
    q->visit_solid = sweep_solid;
    if (vrc_query_swept(q, sweep_triangle))
        return q->has_best && vrc_write_best(q, vrc_toi_fraction(&q->best), hit);
    if (!hit) return true;
    q->visit_solid = find_deepest_solid;
    vrc_query_nearby(q, capsule->radius, find_deepest);
    return vrc_write_best(q, 0, hit);
}

bool vrc_scene_sweep_sphere(const vrc_scene *scene, const vrc_sphere *sphere, vrc_vec3 motion,
                            const vrc_filter *filter, vrc_hit *hit)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_scene_sweep_capsule(scene, &capsule, motion, filter, hit);
}
