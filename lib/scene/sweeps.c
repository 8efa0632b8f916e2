/* Sphere and capsule sweeps (shape casts) against a scene. */
#include "scene/capsule_query.h"

static bool ignores_leaving(const vrc_scene_capsule_query *q)
{
    return q->query.filter.flags & VRC_FILTER_IGNORE_LEAVING;
}

static bool is_ignored(const vrc_scene_capsule_query *q, const vrc_closest_points *closest)
{
    return ignores_leaving(q) && vrc_is_leaving(closest, d3_from(q->world.motion));
}

/* Stops the traversal at an initial overlap. */
static bool sweep_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                           float lower_bound)
{
    vrc_scene_capsule_query *q = (vrc_scene_capsule_query *)collector;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    if (!(lower_bound > 0)) {
        const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
        if (vrc_is_touching(&q->capsule, &closest))
            return is_ignored(q, &closest) || !vrc_accepts(&q->query, triangle_index);
    }
    const dvec3 motion = d3_from(q->world.motion);
    if (ignores_leaving(q) && vrc_slides_along_dtriangle(&q->capsule, motion, &triangle)) return true;
    vrc_toi toi;
    if (vrc_sweep_dtriangle(&q->capsule, motion, &triangle, q->has_best ? q->best.t : VRC_SWEEP_END, &toi))
        vrc_keep_if_best(q, &toi, &triangle, triangle_index);
    return true;
}

static bool find_deepest(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    vrc_scene_capsule_query *q = (vrc_scene_capsule_query *)collector;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
    if (vrc_is_touching(&q->capsule, &closest) && !is_ignored(q, &closest))
        vrc_keep_if_best(q, &(vrc_toi){closest.distance, closest}, &triangle, triangle_index);
    return true;
}

bool vrc_scene_sweep_capsule(const vrc_scene *scene, const vrc_capsule *capsule, vrc_vec3 motion,
                             const vrc_filter *filter, vrc_hit *hit)
{
    vrc_scene_capsule_query q;
    if (!vrc_begin_capsule_query(&q, scene, capsule, motion, filter)) return false;
    if (vrc_query_swept(&q, sweep_triangle))
        return q.has_best && vrc_write_best(&q, vrc_toi_fraction(&q.best), hit);
    if (!hit) return true;
    vrc_query_nearby(&q, capsule->radius, find_deepest);
    return vrc_write_best(&q, 0, hit);
}

bool vrc_scene_sweep_sphere(const vrc_scene *scene, const vrc_sphere *sphere, vrc_vec3 motion,
                            const vrc_filter *filter, vrc_hit *hit)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_scene_sweep_capsule(scene, &capsule, motion, filter, hit);
}
