#include "motion/walker/solid_exit.h"

#include "motion/walker/can_stand.h"
#include "motion/walker/escape.h"
#include "scene/inside.h"

/* A way out passes at most this many surfaces, of overlapping pieces and solids. */
enum { MAX_CROSSINGS = 16 };

/* Beyond the surface, positions are tried this many radii apart, up to the capsule's height. */
static const double SPACING = 0.5;
enum { MAX_POSITIONS = 64 };

typedef struct exit_search {
    const vrc_walker_env *env;
    vrc_upright_capsule start, best;
    double distance; /* To the surface that the best position lies beyond. */
} exit_search;

static bool contains(const vrc_walker_scene *local, const vrc_instance *only, dvec3 point)
{
    vrc_filter filter = local->filter;
    if (only) filter.only = *only;
    return vrc_find_solid_at(local->scene, &filter, vrc_round_to_world(local->frame, point), NULL);
}

/* Returns how far away a ray from the centre is outside every solid, or infinity if something blocks it. On
 * the way down it must not enter another piece of the solid, which would be the floor. */
static double distance_to_outside(const exit_search *s, dvec3 direction)
{
    const vrc_walker_scene *local = &s->env->local;
    const dvec3 center = vrc_upright_center(&s->start);
    const vrc_ray ray = {vrc_round_to_world(local->frame, center), 0,
                         vrc_round_to_world(local->frame, direction), (float)s->distance};
    vrc_hit hits[MAX_CROSSINGS];
    const size_t count =
        vrc_scene_cast_ray_all(local->scene, &ray, &local->filter, hits, MAX_CROSSINGS, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!contains(local, &hits[i].instance, center)) break;
        const double margin = s->env->params->skin + 4 * FLT_EPSILON * (d3_max_abs(center) + hits[i].t);
        if (i + 1 < count && hits[i + 1].t < hits[i].t + margin) continue;
        if (!contains(local, NULL, d3_add_scaled(center, direction, hits[i].t + margin)))
            return hits[i].t + margin;
        if (direction.y < -s->env->params->slope_cos) break;
    }
    return contains(local, NULL, d3_add_scaled(center, direction, s->env->params->skin)) ? INFINITY : 0;
}

/* The capsule may have to rise or move aside as well, as it does beside a sphere that is sunk into a floor.
 */
static void try_direction(exit_search *s, dvec3 direction)
{
    const double distance = distance_to_outside(s, direction), radius = s->start.radius;
    if (!(distance < s->distance - s->env->params->skin)) return;
    const dvec3 outside = d3_add_scaled(vrc_upright_center(&s->start), direction, distance);
    const int positions = (int)double_min(s->start.height / (SPACING * radius), MAX_POSITIONS);
    for (int i = 1; i <= positions; i++) {
        vrc_upright_capsule place = s->start;
        place.base = d3_add_scaled(place.base, direction, distance + i * SPACING * radius);
        const vrc_slide slide = {place, d3(0, 0, 0), radius, false, NULL};
        vrc_slide_result end;
        if (!vrc_slide_capsule(s->env, &slide, &end)) continue;
        place.base = end.base;
        const dvec3 center = vrc_upright_center(&place);
        if (vrc_walker_env_cast_ray(s->env, outside, d3_sub(center, outside), 1, NULL) ||
            contains(&s->env->local, NULL, center))
            return;
        s->best = place;
        s->distance = distance;
        return;
    }
}

/* Tries the normal of the surface that lies in a direction, and then the direction itself. */
static void try_towards(exit_search *s, dvec3 direction)
{
    vrc_hit hit;
    if (vrc_walker_env_cast_ray(s->env, vrc_upright_center(&s->start), direction, INFINITY, &hit))
        try_direction(s, d3_negate(vrc_read_in_frame(s->env->local.frame, hit.normal)));
    try_direction(s, direction);
}

bool vrc_find_solid_exit(const vrc_walker_env *env, vrc_instance solid, vrc_upright_capsule *capsule)
{
    exit_search s = {env, *capsule, *capsule, INFINITY};
    const affine *frame = env->local.frame;
    vrc_exit nearest;
    if (vrc_find_exit(env->local.scene, solid, vrc_to_world(frame, vrc_upright_center(capsule)), &nearest))
        try_direction(&s, vrc_to_frame(frame, nearest.normal));
    for (int i = 0; i < VRC_ESCAPE_DIRECTION_COUNT; i++)
        try_towards(&s, d3_unit_or(vrc_escape_direction(i), d3(0, 1, 0)));
    *capsule = s.best;
    return s.distance < INFINITY;
}
