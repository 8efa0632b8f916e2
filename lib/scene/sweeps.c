/* Moving spheres and capsules against a scene. */
#include "scene/capsule_query.h"

static bool may_leave(const vrc_pill_query *q) { return q->query.filter.flags & VRC_FILTER_IGNORE_LEAVING; }

static bool is_ignored(const vrc_pill_query *q, const vrc_closest_points *touch)
{
    return may_leave(q) && vrc_is_leaving(touch, d3_from(q->world.motion));
}

/* Ends the walk at a triangle that the shape starts in. */
static bool sweep_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t number,
                           float least)
{
    vrc_pill_query *q = (vrc_pill_query *)collector;
    vrc_dtriangle face;
    if (!vrc_see_face(q, corners, &face)) return true;
    if (!(least > 0)) {
        const vrc_closest_points touch = vrc_dcapsule_closest_points(&q->pill, &face);
        if (vrc_is_touching(&q->pill, &touch))
            return is_ignored(q, &touch) || !vrc_accepts(&q->query, number);
    }
    const dvec3 motion = d3_from(q->world.motion);
    if (may_leave(q) && vrc_slides_along_dtriangle(&q->pill, motion, &face)) return true;
    vrc_toi impact;
    if (vrc_sweep_dtriangle(&q->pill, motion, &face, q->has_best ? q->best.t : VRC_SWEEP_END, &impact))
        vrc_offer_best(q, &impact, &face, number);
    return true;
}

static bool find_deepest(vrc_collector *collector, const vrc_triangle *corners, uint32_t number, float least)
{
    (void)least;
    vrc_pill_query *q = (vrc_pill_query *)collector;
    vrc_dtriangle face;
    if (!vrc_see_face(q, corners, &face)) return true;
    const vrc_closest_points touch = vrc_dcapsule_closest_points(&q->pill, &face);
    if (vrc_is_touching(&q->pill, &touch) && !is_ignored(q, &touch))
        vrc_offer_best(q, &(vrc_toi){touch.distance, touch}, &face, number);
    return true;
}

bool vrc_scene_sweep_capsule(const vrc_scene *scene, const vrc_capsule *capsule, vrc_vec3 motion,
                             const vrc_filter *filter, vrc_hit *hit)
{
    vrc_pill_query q;
    if (!vrc_begin_pill_query(&q, scene, capsule, motion, filter)) return false;
    if (vrc_walk_swept(&q, sweep_triangle))
        return q.has_best && vrc_write_best(&q, vrc_toi_fraction(&q.best), hit);
    if (!hit) return true;
    vrc_walk_near(&q, capsule->radius, find_deepest);
    return vrc_write_best(&q, 0, hit);
}

bool vrc_scene_sweep_sphere(const vrc_scene *scene, const vrc_sphere *sphere, vrc_vec3 motion,
                            const vrc_filter *filter, vrc_hit *hit)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_scene_sweep_capsule(scene, &capsule, motion, filter, hit);
}
