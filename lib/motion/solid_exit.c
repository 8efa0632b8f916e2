#include "motion/solid_exit.h"

#include "scene/filter.h"
#include "scene/inside.h"

enum { MAX_SURFACES = 8 };

typedef struct exit_search {
    const vrc_enclosed *enclosed;
    const vrc_scene *scene;
    const vrc_filter *filter; /* Passes what is static. */
    vrc_instance solid;
} exit_search;

/* A translation of the object. */
typedef struct way {
    dvec3 direction;
    double distance;
} way;

/* Takes the object past the plane of a surface, which clears a convex solid. The cosine is limited so that a
 * grazing way stays short. */
static way way_past(const vrc_enclosed *e, vrc_vec3 point, dvec3 normal, dvec3 direction)
{
    const double depth = d3_dot(normal, d3_from(point)) + e->support(e->object, d3_negate(normal));
    return (way){direction, depth / double_max(d3_dot(normal, direction), 0.25)};
}

static way way_along(const exit_search *s, dvec3 direction)
{
    vrc_filter only = *s->filter;
    only.only = s->solid;
    vrc_hit hit = {.position = s->enclosed->center, .normal = d3_round(d3_negate(direction))};
    vrc_scene_cast_ray(s->scene, &(vrc_ray){hit.position, 0, d3_round(direction), FLT_MAX}, &only, &hit);
    return way_past(s->enclosed, hit.position, d3_negate(d3_from(hit.normal)), direction);
}

/* Whether a ray from the centre meets no other instance, as far as the front of the translated object. */
static bool is_free(const exit_search *s, way w)
{
    const vrc_enclosed *e = s->enclosed;
    const double front = e->support(e->object, w.direction) - d3_dot(w.direction, d3_from(e->center));
    const vrc_ray ray = {e->center, 0, d3_round(w.direction), (float)(w.distance + front)};
    vrc_hit hits[MAX_SURFACES];
    const size_t count = vrc_scene_cast_ray_all(s->scene, &ray, s->filter, hits, MAX_SURFACES, NULL);
    for (size_t i = 0; i < count; i++)
        if (hits[i].instance.index != s->solid.index) return false;
    return true;
}

static way shortest_free_way(const exit_search *s)
{
    const dvec3 up = d3_unit_or(d3_negate(s->enclosed->gravity), d3(0, 1, 0)), side = d3_perpendicular(up);
    const dvec3 axes[3] = {up, side, d3_cross(up, side)};
    way best = {up, INFINITY};
    for (int i = 0; i < 6; i++) {
        const way w = way_along(s, i % 2 ? d3_negate(axes[i / 2]) : axes[i / 2]);
        if (w.distance < best.distance && is_free(s, w)) best = w;
    }
    return best.distance < INFINITY ? best : way_along(s, up);
}

bool vrc_find_exit_shift(const vrc_enclosed *enclosed, vrc_instance *solid, dvec3 *shift)
{
    const vrc_vec3 center = enclosed->center;
    const vrc_scene *scene = enclosed->local->scene;
    vrc_scene_part part;
    vrc_scene_part_first(&part, enclosed->local, (vrc_aabb){center, center});
    /* A walker's capsule is narrow, and often beside a wall. Contacts push an object out of it more safely.
     */
    part.filter.flags |= VRC_FILTER_NO_CHARACTERS;
    vrc_contact nearest;
    if (!vrc_scene_sphere_contacts(scene, &(vrc_sphere){center, 0}, &part.filter, &nearest, 1, NULL) ||
        !vrc_instance_contains(scene, nearest.instance, d3_from(center)))
        return false;
    const exit_search search = {enclosed, scene, &part.filter, nearest.instance};
    way w = way_past(enclosed, nearest.position, d3_from(nearest.normal), d3_from(nearest.normal));
    if (!is_free(&search, w)) w = shortest_free_way(&search);
    *solid = nearest.instance;
    *shift = d3_scale(w.direction, w.distance);
    return true;
}
