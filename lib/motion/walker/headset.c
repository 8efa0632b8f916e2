#include "motion/walker/can_stand.h"
#include "shape/valid.h"

#include <vrcollide/headset.h>

/* An arc is cast as chords. Up to this count, they deviate from it by no more than the skin. */
enum { MAX_CHORDS = 1024 };

bool vrc_walker_can_stand(const vrc_walker *walker, const vrc_scene *scene, vrc_vec3 point,
                          const vrc_filter *filter, vrc_vec3 *place)
{
    vrc_walker_env env;
    vrc_vec3 found;
    if (!vrc_walker_env_init(&env, walker, scene, filter) || !vrc_stand_near_point(&env, point, &found))
        return false;
    if (place) *place = found;
    return true;
}

static dvec3 point_of_arc(const vrc_arc *arc, double t)
{
    const dvec3 straight = d3_add_scaled(d3_from(arc->origin), d3_from(arc->velocity), t);
    return d3(straight.x, straight.y - t * t * arc->gravity / 2, straight.z);
}

static bool is_valid_arc(const vrc_arc *arc)
{
    return arc && vrc_point_is_valid(arc->origin) && v3_is_finite(arc->velocity) && isfinite(arc->gravity) &&
           arc->duration >= 0 && d3_fits_float(point_of_arc(arc, arc->duration));
}

static bool cast_chords(const vrc_walker_env *env, const vrc_arc *arc, vrc_hit *hit)
{
    const double needed = arc->duration * sqrt(fabsf(arc->gravity) / (8 * env->params->skin));
    const int chords = (int)double_min(needed + 1, MAX_CHORDS);
    const double time = (double)arc->duration / chords;
    for (int i = 0; i < chords; i++) {
        /* Chords overlap a little, so that rounding opens no gap between them. */
        const dvec3 from = d3_from(d3_round(point_of_arc(arc, i * time)));
        const dvec3 chord = d3_sub(point_of_arc(arc, (i + 1) * time), from);
        if (!vrc_walker_env_cast_ray(env, from, chord, i + 1 < chords ? 1.125 : 1, hit)) continue;
        hit->t = (float)((i + (double)hit->t) * time);
        return true;
    }
    *hit = (vrc_hit){.t = arc->duration,
                     .position = d3_round(point_of_arc(arc, arc->duration)),
                     .triangle = VRC_NO_TRIANGLE};
    return false;
}

/* Whether no surface separates a hand from the body. The arm is level, or comes from the top of the capsule's
 * axis, as it does over a parapet. */
static bool can_reach(const vrc_walker *walker, const vrc_walker_env *env, vrc_vec3 hand)
{
    const vrc_capsule *body = &walker->report.capsule;
    const float heights[] = {float_clamp(hand.y, body->a.y, body->b.y), body->b.y};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        const dvec3 shoulder = d3(body->a.x, heights[i], body->a.z);
        /* The extra length covers the rounding of the direction. */
        if (!vrc_walker_env_cast_ray(env, shoulder, d3_sub(d3_from(hand), shoulder), 1 + 0x1p-20, NULL))
            return true;
    }
    return false;
}

bool vrc_walker_cast_arc(const vrc_walker *walker, const vrc_scene *scene, const vrc_arc *arc,
                         const vrc_filter *filter, vrc_landing *landing)
{
    vrc_walker_env env;
    if (!vrc_walker_env_init(&env, walker, scene, filter) || !is_valid_arc(arc)) return false;
    vrc_landing end;
    const bool has_hit = cast_chords(&env, arc, &end.hit);
    end.place = end.hit.position;
    const bool can_stand =
        has_hit && can_reach(walker, &env, arc->origin) && vrc_stand_at_hit(&env, &end.hit, &end.place);
    if (landing) *landing = end;
    return can_stand;
}

/* Sweeps a sphere from inside the body to `sphere->center`, and returns where it stops. It starts as close to
 * `height` as fits in the body. */
static vrc_vec3 sweep_from_body(const vrc_walker *walker, vrc_walker_env *env, const vrc_sphere *sphere,
                                float height)
{
    const vrc_capsule *body = &walker->report.capsule;
    const float radius = float_min(sphere->radius, body->radius), margin = body->radius - radius;
    const vrc_sphere start = {
        v3(body->a.x, float_clamp(height, body->a.y - margin, body->b.y + margin), body->a.z), radius};
    const vrc_vec3 motion = v3_sub(sphere->center, start.center);
    env->local.filter.flags = VRC_FILTER_IGNORE_LEAVING;
    vrc_hit hit;
    if (!vrc_scene_sweep_sphere(env->local.scene, &start, motion, &env->local.filter, &hit))
        return sphere->center;
    return v3_add_scaled(start.center, motion, hit.t);
}

float vrc_walker_head_depth(const vrc_walker *walker, const vrc_scene *scene, const vrc_sphere *head,
                            const vrc_filter *filter, vrc_vec3 *allowed)
{
    vrc_walker_env env;
    if (!vrc_walker_env_init(&env, walker, scene, filter) || !vrc_sphere_is_valid(head)) return 0;
    const vrc_vec3 stop = sweep_from_body(walker, &env, head, head->center.y);
    if (allowed) *allowed = stop;
    return (float)d3_length(d3_sub(d3_from(head->center), d3_from(stop)));
}

vrc_vec3 vrc_walker_follow_camera(const vrc_walker *walker, const vrc_scene *scene, const vrc_sphere *wanted,
                                  const vrc_filter *filter)
{
    if (!walker) return v3(0, 0, 0);
    vrc_walker_env env;
    if (!vrc_walker_env_init(&env, walker, scene, filter) || !vrc_sphere_is_valid(wanted))
        return walker->report.eye;
    return sweep_from_body(walker, &env, wanted, walker->report.eye.y);
}
