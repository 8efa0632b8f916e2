/* Frees a body that was placed with a bone through a surface. Nothing is moved through a second surface. */
#include "motion/body/one_way.h"
#include "motion/body/scene_collision.h"

enum { MAX_SHIFTS = 8, MAX_GATHER_PASSES = 16, MAX_SHRINKS = 12 };

typedef struct placing {
    vrc_body *body;
    const vrc_filter *filter; /* Passes what is static. */
    dvec3 center;             /* Of mass. It decides which side the body is on. */
} placing;

/* The ray reaches a little past both ends, since an end may lie in the surface. */
static bool is_blocked(const placing *p, dvec3 from, dvec3 to, vrc_hit *hit)
{
    const vrc_ray ray = {d3_round(from), -1e-3f, d3_round(d3_sub(to, from)), 1.001f};
    const vrc_scene *scene = p->body->system->scene;
    return hit ? vrc_scene_cast_ray(scene, &ray, p->filter, hit)
               : vrc_scene_blocks_ray(scene, &ray, p->filter);
}

/* The translation that frees the first bone whose axis crosses a surface. False if none does. */
static bool find_shift(const placing *p, dvec3 *shift)
{
    const vrc_body *body = p->body;
    for (const vrc_body_capsule *capsule = body->capsules + body->count.particles;
         capsule < body->capsules + body->capsule_count; capsule++) {
        vrc_hit hit;
        if (!is_blocked(p, capsule->a->start, capsule->b->start, &hit)) continue;
        const dvec3 point = d3_from(hit.position), facing = d3_from(hit.normal);
        const dvec3 normal = d3_dot(facing, d3_sub(p->center, point)) < 0 ? d3_negate(facing) : facing;
        const vrc_particle *behind =
            d3_dot(normal, d3_sub(capsule->a->start, capsule->b->start)) < 0 ? capsule->a : capsule->b;
        *shift = d3_scale(normal, d3_dot(normal, d3_sub(point, behind->start)) + behind->radius);
        return true;
    }
    return false;
}

/* Whether the centre, and the particles on its side of all surfaces, can move by a shift. */
static bool is_way_clear(const placing *p, dvec3 shift)
{
    const dvec3 near_center = d3_add_scaled(p->center, shift, 2e-3); /* It may lie in the surface. */
    if (is_blocked(p, near_center, d3_add(p->center, shift), NULL)) return false;
    for (const vrc_particle *q = p->body->particles; q < p->body->particles + p->body->count.particles; q++)
        if (is_blocked(p, q->start, d3_add(q->start, shift), NULL) &&
            !is_blocked(p, near_center, q->start, NULL))
            return false;
    return true;
}

/* Leaves the result in the particles' `start`. */
static bool shift_out(placing p)
{
    dvec3 shift;
    for (int attempt = 0; find_shift(&p, &shift); attempt++) {
        if (attempt == MAX_SHIFTS || !is_way_clear(&p, shift)) return false;
        p.center = d3_add(p.center, shift);
        for (size_t i = 0; i < p.body->count.particles; i++)
            p.body->particles[i].start = d3_add(p.body->particles[i].start, shift);
    }
    return true;
}

/* If a surface lies between two particles, draws the outer one to the side of the inner. */
static bool draw_in(const placing *p, const vrc_particle *inner, vrc_particle *outer)
{
    vrc_hit hit;
    if (!is_blocked(p, inner->start, outer->start, &hit)) return false;
    const dvec3 along = d3_sub(outer->start, inner->start);
    outer->start =
        d3_add_scaled(inner->start, along, double_max(hit.t - outer->radius / d3_length(along), hit.t / 2));
    return true;
}

/* A particle that is held only by links follows the bones that it is linked to. */
static void gather_linked(const placing *p)
{
    const vrc_body *body = p->body;
    for (const vrc_distance_constraint *link = body->links; link < body->links + body->count.links; link++) {
        const bool is_a_inner = body->capsules[link->a].is_end;
        if (link->shortest == link->longest && is_a_inner != body->capsules[link->b].is_end)
            draw_in(p, &body->particles[is_a_inner ? link->a : link->b],
                    &body->particles[is_a_inner ? link->b : link->a]);
    }
}

/* If a bone crosses a surface, draws its outer end back along it. */
static bool gather_bone(const placing *p, const vrc_body_capsule *bone)
{
    vrc_particle *inner = bone->a, *outer = bone->b;
    if (!is_blocked(p, inner->start, outer->start, NULL)) return false;
    const bool hides_a = is_blocked(p, p->center, inner->start, NULL),
               hides_b = is_blocked(p, p->center, outer->start, NULL);
    if (hides_a != hides_b
            ? hides_a
            : d3_length(d3_sub(inner->start, p->center)) > d3_length(d3_sub(outer->start, p->center)))
        inner = bone->b, outer = bone->a;
    return draw_in(p, inner, outer);
}

/* The solver then unfolds the body as far as there is room. Passes alternate in direction, so that one pass
 * gathers a whole chain. */
static void gather(const placing *p)
{
    const vrc_body_capsule *bones = p->body->capsules + p->body->count.particles;
    const size_t count = p->body->count.bones;
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < MAX_GATHER_PASSES; pass++) {
        has_moved = false;
        for (size_t i = 0; i < count; i++) has_moved |= gather_bone(p, &bones[pass % 2 ? count - 1 - i : i]);
    }
}

/* Whether the scene touches one of the capsules, with this fraction of its radius. */
static bool is_embedded(const placing *p, double fraction)
{
    for (const vrc_body_capsule *capsule = p->body->capsules;
         capsule < p->body->capsules + p->body->capsule_count; capsule++) {
        const vrc_capsule core = {d3_round(capsule->a->start), d3_round(capsule->b->start),
                                  (float)(fraction * capsule->radius)};
        if (vrc_scene_overlaps_capsule(p->body->system->scene, &core, p->filter)) return true;
    }
    return false;
}

/* Gathering fails for a bone that lies in a surface, and for a loop of bones. The body is then shrunk towards
 * its centre, until every axis is far enough from the scene to have a side. */
static void shrink(const placing *p)
{
    const vrc_body *body = p->body;
    const double clearance = VRC_MIN_AXIS_DISTANCE * body->max_radius;
    dvec3 center = p->center;
    vrc_hit hit;
    if (vrc_scene_closest_point(body->system->scene, d3_round(center), (float)clearance, p->filter, &hit))
        center = d3_add_scaled(center, d3_from(hit.normal), clearance - hit.t);
    for (int i = 0; i < MAX_SHRINKS && is_embedded(p, 0.1 * VRC_MIN_AXIS_DISTANCE); i++)
        for (vrc_particle *q = body->particles; q < body->particles + body->count.particles; q++)
            q->start = d3_scale(d3_add(q->start, center), 0.5);
}

void vrc_body_depenetrate(vrc_body *body)
{
    vrc_particle *end = body->particles + body->count.particles;
    body->is_newly_placed = false;
    for (const vrc_particle *q = body->particles; q < end; q++)
        if (q->inverse_mass == 0) return;
    vrc_scene_part part;
    vrc_scene_part_first(
        &part, &body->local,
        vrc_padded_aabb(body->bounds, d3_length(d3_sub(body->bounds.high, body->bounds.low))));
    vrc_two_sided_filter two_sided;
    const placing p = {body, vrc_without_one_way(&two_sided, body->system->scene, &part.filter),
                       d3_from(vrc_body_position(body, VRC_WHOLE_BODY))};
    if (!is_embedded(&p, 0.75)) return;
    body->cramped_substeps = body->system->rate;
    if (!shift_out(p)) {
        for (vrc_particle *q = body->particles; q < end; q++) q->start = q->position;
        /* A sleeping body holds its pose until it wakes. A box cannot be gathered. */
        body->is_newly_placed = body->is_asleep;
        if (!body->is_asleep && body->count.boxes == 0) {
            gather(&p);
            shrink(&p);
        }
    }
    if (!body->is_newly_placed) gather_linked(&p);
    for (vrc_particle *q = body->particles; q < end; q++) q->position = q->start;
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    body->has_tree = false;
}
