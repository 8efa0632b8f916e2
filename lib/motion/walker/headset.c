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

static dvec3 point_of_arc(const vrc_walker_env *env, const vrc_arc *arc, double t)
{
    const dvec3 straight = d3_add_scaled(d3_from(arc->origin), d3_from(arc->velocity), t);
    return d3_sub(straight, vrc_to_world(env->local.frame, d3(0, t * t * arc->gravity / 2, 0)));
}

static bool is_valid_arc(const vrc_walker_env *env, const vrc_arc *arc)
{
    return arc && vrc_point_is_valid(arc->origin) && v3_is_finite(arc->velocity) && isfinite(arc->gravity) &&
           arc->duration >= 0 && d3_fits_float(point_of_arc(env, arc, arc->duration));
}

/* Casts a ray in the world, for `length` times the way from one point to another. */
static bool cast_between(const vrc_walker_env *env, vrc_vec3 from, dvec3 to, float length, vrc_hit *hit)
{
    const vrc_ray ray = {from, 0, d3_round(d3_sub(to, d3_from(from))), length};
    return vrc_walker_scene_cast_ray(&env->local, &ray, hit);
}

static bool cast_chords(const vrc_walker_env *env, const vrc_arc *arc, vrc_hit *hit)
{
    const double needed = arc->duration * sqrt(fabsf(arc->gravity) / (8 * env->params->skin));
    const int chords = (int)double_min(needed + 1, MAX_CHORDS);
    const double time = (double)arc->duration / chords;
    for (int i = 0; i < chords; i++) {
        /* Chords overlap a little, so that rounding opens no gap between them. */
        const vrc_vec3 from = d3_round(point_of_arc(env, arc, i * time));
        if (!cast_between(env, from, point_of_arc(env, arc, (i + 1) * time), i + 1 < chords ? 1.125f : 1,
                          hit))
            continue;
        hit->t = (float)((i + (double)hit->t) * time);
        return true;
    }
    *hit = (vrc_hit){.t = arc->duration,
                     .position = d3_round(point_of_arc(env, arc, arc->duration)),
                     .triangle = VRC_NO_TRIANGLE};
    return false;
}

/* The point of the body's axis that is nearest to `point`. The axis is longer by `margin` at each end. */
static vrc_vec3 nearest_on_axis(const vrc_walker *walker, vrc_vec3 point, double margin)
{
    const vrc_region axis = vrc_region_of(&walker->pose.capsule);
    const double height =
        double_clamp(vrc_read_in_frame(walker->frame, point).y, axis.a.y - margin, axis.b.y + margin);
    return vrc_round_to_world(walker->frame, d3(axis.a.x, height, axis.a.z));
}

/* Whether no surface separates a hand from the body. The arm is level, or comes from the top of the capsule's
 * axis, as it does over a parapet. */
static bool can_reach(const vrc_walker *walker, const vrc_walker_env *env, vrc_vec3 hand)
{
    const float length = 1 + 0x1p-20f; /* The excess covers the rounding of the direction. */
    return !cast_between(env, nearest_on_axis(walker, hand, 0), d3_from(hand), length, NULL) ||
           !cast_between(env, walker->report.capsule.b, d3_from(hand), length, NULL);
}

bool vrc_walker_cast_arc(const vrc_walker *walker, const vrc_scene *scene, const vrc_arc *arc,
                         const vrc_filter *filter, vrc_landing *landing)
{
    vrc_walker_env env;
    if (!vrc_walker_env_init(&env, walker, scene, filter) || !is_valid_arc(&env, arc)) return false;
    vrc_landing end;
    const bool has_hit = cast_chords(&env, arc, &end.hit);
    end.place = end.hit.position;
    const bool can_stand =
        has_hit && can_reach(walker, &env, arc->origin) && vrc_stand_at_hit(&env, &end.hit, &end.place);
    if (landing) *landing = end;
    return can_stand;
}

/* Sweeps a sphere from inside the body to `sphere->center`, and returns where it stops. It starts as close to
 * `level` as fits in the body. */
static vrc_vec3 sweep_from_body(const vrc_walker *walker, vrc_walker_env *env, const vrc_sphere *sphere,
                                vrc_vec3 level)
{
    const vrc_capsule *body = &walker->report.capsule;
    const float radius = float_min(sphere->radius, body->radius), margin = body->radius - radius;
    const vrc_sphere start = {nearest_on_axis(walker, level, margin), radius};
    const vrc_vec3 motion = v3_sub(sphere->center, start.center);
    env->local.filter.flags = VRC_FILTER_IGNORE_LEAVING | VRC_FILTER_ONE_WAY;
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
    const vrc_vec3 stop = sweep_from_body(walker, &env, head, head->center);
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
    return sweep_from_body(walker, &env, wanted, walker->report.eye);
}

vrc_vec3 vrc_walker_smooth_camera(const vrc_walker *walker, const vrc_scene *scene, const vrc_sphere *wanted,
                                  const vrc_filter *filter, vrc_vec3 previous, float time_constant, float dt)
{
    const vrc_vec3 target = vrc_walker_follow_camera(walker, scene, wanted, filter);
    if (!walker || !vrc_sphere_is_valid(wanted) || !vrc_point_is_valid(previous) ||
        !(time_constant > 0 && dt >= 0))
        return target;

    /* The series stands for exp(x), and gives the same bits everywhere. */
    const double x = double_min((double)dt / time_constant, 1e6),
                 kept = 1 / (1 + x * (1 + x * (0.5 + x / 6)));

    /* The direction and the distance from the eye lag separately, so the camera does not cut through the
     * head. */
    const vrc_walker_report *now = &walker->report;
    const dvec3 eye = d3_from(now->eye), up = d3_from(now->up), velocity = d3_from(now->velocity);
    const dvec3 level = d3_add_scaled(velocity, up, -d3_dot(velocity, up));
    const dvec3 from = d3_sub(d3_add_scaled(d3_from(previous), level, double_min(dt, time_constant)), eye),
                to = d3_sub(d3_from(target), eye);
    const dvec3 direction = d3_unit_or(d3_add_scaled(to, d3_sub(from, to), kept), d3_unit_or(to, up));
    const double distance = d3_length(to) + kept * (d3_length(from) - d3_length(to));
    const vrc_sphere smoothed = {d3_round(d3_add_scaled(eye, direction, distance)), wanted->radius};
    return vrc_walker_follow_camera(walker, scene, &smoothed, filter);
}
