/* Keeps a body in step with the edits of the scene near it. */
#include "motion/body/ride.h"
#include "motion/body/scene_collision.h"
#include "scene/edits.h"

/* A capsule's cache reaches at most this many radii from the capsule. */
static const double CACHE_REACH = 8;

/* A sweep takes a mover's motion in a substep as straight, which needs a turn below this many radians. */
static const double MAX_SUBSTEP_TURN = 0.25;

static bool read_placed_capsule(const void *object, size_t index, vrc_capsule *out)
{
    const vrc_body *body = object;
    if (index >= body->capsule_count) return false;
    const vrc_body_capsule *capsule = &body->capsules[index];
    *out = (vrc_capsule){d3_round(body->extras[capsule->a - body->particles].placed),
                         d3_round(body->extras[capsule->b - body->particles].placed), (float)capsule->radius};
    return true;
}

static bool find_placed_capsule(const void *object, const vrc_aabb *aabb, size_t *cursor, vrc_capsule *out)
{
    const vrc_body *body = object;
    const daabb bounds = {d3_from(aabb->min), d3_from(aabb->max)};
    size_t index;
    return vrc_bounds_tree_next(&body->placed_tree, &bounds, cursor, &index) &&
           read_placed_capsule(body, index, out);
}

static void record_placement(vrc_body *body)
{
    for (size_t i = 0; i < body->count.particles; i++) body->extras[i].placed = body->particles[i].start;
    for (size_t i = 0; i < body->capsule_count; i++)
        *vrc_bounds_tree_leaf(&body->placed_tree, i) = vrc_capsule_bounds(&body->capsules[i]);
    vrc_bounds_tree_refit(&body->placed_tree, body->capsule_count);
    body->strikes = (vrc_strike_cache){.find_shape = find_placed_capsule};
    body->local.strikes = &body->strikes;
    vrc_body_invalidate_contacts(body);
}

static bool has_mover_in(const vrc_body *body, vrc_aabb aabb)
{
    vrc_scene_part part;
    vrc_scene_part_first(&part, &body->local, aabb);
    return vrc_scene_part_next_mover(&part) != NULL;
}

static bool accept_edited(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_local_scene *local = user;
    (void)triangle;
    return vrc_scene_is_edited(local->scene, instance, local->sync->revision);
}

bool vrc_body_sees_edit_in(const vrc_body *body, const vrc_aabb *aabb)
{
    if (body->sync.scene != body->local.scene) return true;
    if (!vrc_local_scene_edited_in(&body->local, aabb)) return false;
    vrc_filter edited = body->filter;
    edited.accept = accept_edited;
    edited.user = (void *)&body->local;
    vrc_instance found;
    return vrc_scene_instances_in_box(body->local.scene, aabb, &edited, &found, 1, NULL) ||
           has_mover_in(body, *aabb);
}

/* An instance that has been taken away outdates a cache only if that holds a contact with it. */
static bool has_edited_contact(const vrc_body *body)
{
    for (const vrc_body_capsule *c = body->capsules; c < body->capsules + body->capsule_count; c++)
        for (uint32_t i = 0; i < c->contact_count; i++)
            if (vrc_scene_is_edited(body->local.scene, c->contacts[i].instance, body->sync.revision))
                return true;
    return false;
}

static void set_region(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    const double duration = system->substeps_in_call * system->substep_time;
    double speed_squared = 0;
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        speed_squared = double_max(speed_squared, d3_dot(p->velocity, p->velocity));
    const double travel = (sqrt(speed_squared) + d3_length(body->constants.gravity) * duration) * duration;
    const daabb bounds = vrc_bounds_of(body->particles, body->count.particles);
    const double r = body->free_radius;
    const vrc_aabb cached = vrc_padded_aabb(bounds, CACHE_REACH * body->max_radius),
                   sphere = aabb_around(body->free_center, d3(r, r, r));
    if (vrc_body_sees_edit_in(body, &cached) || has_edited_contact(body)) vrc_body_invalidate_contacts(body);
    if (r > 0 && vrc_body_sees_edit_in(body, &sphere)) body->free_radius = 0;
    body->has_movers =
        vrc_local_scene_set_region(&body->local, vrc_padded_aabb(bounds, travel + 3 * body->max_radius));
}

static void open_local_scene(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    if (body->sync.scene == system->scene) body->sync.revision = system->revision;
    vrc_local_scene_open(&body->local, system->scene, &body->sync, &body->filter, read_placed_capsule, body);
    body->local.gravity = body->constants.gravity;
}

void vrc_body_open_scene(vrc_body *body)
{
    if (body->is_open) return;
    open_local_scene(body);
    if (body->sync.scene != body->system->scene) record_placement(body);
    body->is_open = true;
    body->opening = ++body->system->openings;
    body->has_movers = false;
    if (!body->local.is_static) set_region(body);
}

void vrc_body_watch_movers(vrc_body *body, double dt)
{
    const vrc_body_system *system = body->system;
    body->is_watching = false;
    if (body->sync.scene != system->scene) {
        body->clocks.count = 0;
        return;
    }
    if (!body->is_open) open_local_scene(body);
    if (!body->clocks.count && !has_mover_in(body, vrc_padded_aabb(body->bounds, VRC_WATCH_DISTANCE))) return;
    vrc_mover_clocks_advance(&body->clocks, &body->local,
                             vrc_padded_aabb(vrc_bounds_of(body->particles, body->count.particles), 0), dt);
}

double vrc_body_substeps_for_movers(vrc_body *body)
{
    const vrc_aabb region = body->local.region;
    const dvec3 here = body->particles->start;
    double substeps = 0;
    vrc_scene_part part;
    vrc_scene_part_first(&part, &body->local, region);
    while (vrc_scene_part_next(&part)) {
        vrc_instance_path *path = part.path;
        double spin;
        vrc_instance_path_max_speeds(path, &region, NULL, &spin);
        substeps = double_max(substeps, spin / MAX_SUBSTEP_TURN);
        /* Where moves meet at an angle, a substep must not cut the corner. */
        const affine whole = vrc_instance_path_between(path, 0, 1);
        const dvec3 chord = d3_sub(affine_point(&whole, here), here);
        for (unsigned i = 1; i < path->segment_count; i++) {
            const affine map = vrc_instance_path_between(path, 0, path->times[i]);
            const dvec3 off = d3_cross(d3_sub(affine_point(&map, here), here), chord);
            const double along = d3_dot(d3_sub(affine_point(&map, here), here), chord),
                         length = d3_length(chord);
            if (d3_length(off) >= body->min_radius * length || along < 0 || along > length * length)
                substeps = double_max(substeps, path->segment_count);
        }
    }
    return substeps;
}

void vrc_body_close_scene(vrc_body *body)
{
    body->is_open = false;
    for (size_t i = 0; i < body->capsule_count && !body->local.is_static; i++) {
        vrc_body_capsule *capsule = &body->capsules[i];
        /* A mover may stop, and so become static. */
        if (body->has_movers || capsule->movers.is_near) capsule->cache_radius = -1;
        capsule->movers.radius = -1;
    }
    vrc_ride_list_vehicle(body);
    vrc_scene_sync_update(&body->sync, body->system->scene);
    if (!body->system->scene || body->is_asleep) return;
    vrc_contact_list list;
    for (size_t i = 0; vrc_body_contact_list(body, i, &list); i++)
        for (; list.first < list.end; list.first++) vrc_scene_sync_anchor(&body->sync, list.first->instance);
}
