/* Queries the scene near each capsule, reduces the results to a few contact planes, and caches them. */
#include "math/vec3.h"
#include "motion/body/one_way.h"
#include "motion/body/scene_collision.h"
#include "motion/internal_edges.h"

enum { EMPTY_QUERY_COST = 4, FULL_QUERY_COST = 4 * VRC_MAX_QUERY_CONTACTS };
enum { RECHECK_SUBSTEP = 16 }; /* After this many substeps at rest, a body rechecks its contacts. */

/* Normals within 0.8 degrees are parallel. Faces
 * more than 26 degrees from the nearest contact's normal indicate a sharp edge. */
static const float COS_PARALLEL = 0.9999f;
static const double COS_SHARP_EDGE = 0.9;

/* A point this many radii above a manifold's plane still belongs to it. Points of a manifold are more than
 * MIN_POINT_SPACING apart, as a fraction of the axis. */
static const double SEAM_HEIGHT = 0.01, MIN_POINT_SPACING = 0.02;

/* The cache radius in capsule radii, on flat and on sharply curved surfaces. Both must be below one, so that
 * the axis cannot reach a surface while the cache is valid. */
static const double MAX_CACHE_FRACTION = 0.85, MIN_CACHE_FRACTION = 0.3;

void vrc_body_invalidate_contacts(vrc_body *body)
{
    for (size_t i = 0; i < body->capsule_count; i++)
        body->capsules[i].cache_radius = body->capsules[i].movers.radius = -1;
    body->free_radius = 0;
}

void vrc_body_add_contact(const vrc_substep_part *part, vrc_body_capsule *capsule, vrc_surface_point at,
                          double fraction)
{
    vrc_body *body = part->body;
    if (capsule->contact_count == 0) body->touching[body->touching_count++] = capsule;
    if (capsule->contact_count < VRC_MAX_SHAPE_CONTACTS) capsule->contact_count++;
    vrc_contact_constraint *contact = &capsule->contacts[capsule->contact_count - 1];
    *contact = vrc_substep_part_contact(part, at, capsule->radius);
    vrc_constraint_add_capsule(contact, capsule, fraction, 1);
    vrc_constraint_prepare(contact, body->system->substep_time);
}

/* A scene contact, and its fraction along the capsule's axis. */
typedef struct manifold_point {
    const vrc_contact *contact;
    double fraction;
} manifold_point;

/* Coplanar contacts. A bone needs the two outermost as well as the deepest, or it would rock. */
typedef struct manifold {
    manifold_point deepest, first, last;
} manifold;

/* Merges a contact that lies on or behind the plane of a deeper one. This removes the internal edges of a
 * floor, whose oblique normals would cause ghost collisions. */
static bool merge_point(manifold *p, manifold_point next, double radius)
{
    const vrc_contact *deepest = p->deepest.contact;
    const float rounding_bound = 4 * FLT_EPSILON * v3_max_abs(deepest->position);
    if (!vrc_is_on_contact_plane(d3_from(deepest->position), d3_from(deepest->normal),
                                 d3_from(next.contact->position), SEAM_HEIGHT * radius + rounding_bound))
        return false;
    if (v3_dot(next.contact->normal, deepest->normal) < COS_PARALLEL) return true;
    if (next.fraction < p->first.fraction - MIN_POINT_SPACING) p->first = next;
    if (next.fraction > p->last.fraction + MIN_POINT_SPACING) p->last = next;
    return true;
}

static void add_point(const vrc_substep_part *part, vrc_body_capsule *capsule, manifold_point at)
{
    /* The end particle handles a face contact at a bone's end. An edge contact is kept, because the edge may
     * slide under the bone. */
    const bool is_end = capsule->a != capsule->b && (at.fraction == 0 || at.fraction == 1) &&
                        v3_dot(at.contact->normal, at.contact->face_normal) > COS_PARALLEL;
    if (is_end || capsule->contact_count == VRC_MAX_SHAPE_CONTACTS) return;
    vrc_body_add_contact(part, capsule,
                         (vrc_surface_point){at.contact->position, at.contact->normal, at.contact->instance},
                         at.fraction);
}

typedef struct query_summary {
    double separation; /* To the nearest surface, or the margin. */
    double flatness;   /* The smallest cosine between the nearest contact's normal and nearby face normals. */
} query_summary;

/* The boundary edge of an open surface looks like an internal edge, and gives no contact. This records the
 * surface's plane, to detect when an end of the bone sinks below it. */
static void record_edge_plane(const vrc_substep_part *part, vrc_body_capsule *bone,
                              const vrc_contact *nearest)
{
    if (part->mover) return; /* A bone that slides on a mover is always checked. */
    bone->edge_risk = VRC_EDGE_BELOW_PLANE;
    bone->edge_normal = d3_from(nearest->normal);
    const double level = d3_dot(bone->edge_normal, d3_from(nearest->position)) + bone->radius;
    bone->edge_levels[0] = double_min(level, d3_dot(bone->edge_normal, bone->a->start));
    bone->edge_levels[1] = double_min(level, d3_dot(bone->edge_normal, bone->b->start));
}

/* Adds contacts for surfaces within `needed` of a capsule. The query extends to `margin`. */
static void query_capsule(const vrc_substep_part *part, vrc_body_capsule *capsule, double needed,
                          double margin, query_summary *found)
{
    const dvec3 a = vrc_substep_to_scene(part, capsule->a->start, 0),
                b = vrc_substep_to_scene(part, capsule->b->start, 0);
    const vrc_capsule query = {d3_round(a), d3_round(b), (float)(capsule->radius + margin)};
    const vrc_sphere sphere = {query.a, query.radius};
    const bool is_bone = capsule->a != capsule->b;
    vrc_contact contacts[VRC_MAX_QUERY_CONTACTS];
    const size_t count = is_bone ? vrc_scene_capsule_contacts(part->scene, &query, &part->of.filter, contacts,
                                                              VRC_MAX_QUERY_CONTACTS, NULL)
                                 : vrc_scene_sphere_contacts(part->scene, &sphere, &part->of.filter, contacts,
                                                             VRC_MAX_QUERY_CONTACTS, NULL);
    if (!part->mover) capsule->query_cost += count < VRC_MAX_QUERY_CONTACTS ? count : FULL_QUERY_COST;
    if (count == 0) return;
    found->separation = double_min(found->separation, margin - contacts[0].depth);
    if (is_bone && contacts[0].depth >= query.radius) return; /* The axis crosses a triangle: no normal. */
    if (is_bone && margin - contacts[0].depth <= needed) record_edge_plane(part, capsule, contacts);

    manifold manifolds[VRC_MAX_SHAPE_CONTACTS];
    size_t kept = 0;
    for (size_t i = 0; i < count && margin - contacts[i].depth <= needed; i++) {
        const manifold_point next = {&contacts[i], vrc_segment_fraction(a, b, d3_from(contacts[i].position))};
        found->flatness = double_min(found->flatness, v3_dot(contacts[i].face_normal, contacts[0].normal));
        size_t k = 0;
        while (k < kept && !merge_point(&manifolds[k], next, capsule->radius)) k++;
        if (k == kept && kept < VRC_MAX_SHAPE_CONTACTS) manifolds[kept++] = (manifold){next, next, next};
    }
    for (const manifold *p = manifolds; p < manifolds + kept; p++) add_point(part, capsule, p->deepest);
    for (const manifold *p = manifolds; p < manifolds + kept; p++) {
        if (p->first.contact != p->deepest.contact) add_point(part, capsule, p->first);
        if (p->last.contact != p->deepest.contact) add_point(part, capsule, p->last);
    }
}

/* How far a capsule may move before its contacts are queried again. Any distance below that from its axis to
 * the scene is safe from tunnelling. The contact planes lose accuracy sooner on a curved surface. */
static double cache_distance(query_summary found, double radius)
{
    const double bend = sqrt(double_max(1 - found.flatness * found.flatness, 0));
    const double fraction = double_max(MAX_CACHE_FRACTION - bend, MIN_CACHE_FRACTION);
    return found.separation > 0 ? found.separation + fraction * radius
                                : fraction * (radius + found.separation);
}

/* The cache radius after a query that gave contacts for the surfaces within `needed`. */
static double cache_radius(query_summary found, double needed, double radius)
{
    return double_min(double_max(found.separation, double_min(needed, cache_distance(found, radius))),
                      double_max(radius + found.separation - VRC_MIN_AXIS_DISTANCE * radius, 0));
}

/* Adds the contacts with the parts that follow the static one. */
static void query_movers(vrc_substep_part *part, vrc_body_capsule *capsule)
{
    const double r = capsule->radius;
    query_summary found = {r, 1};
    bool is_near = false;
    while (vrc_substep_part_next(part)) {
        is_near = true;
        query_capsule(part, capsule, r, r, &found);
    }
    capsule->movers = (vrc_mover_cache){is_near, is_near ? cache_radius(found, r, r) : -1,
                                        r + found.separation, 0, INFINITY};
}

static void refresh_contacts(vrc_body *body, vrc_body_capsule *capsule)
{
    const dvec3 a = vrc_particle_motion(capsule->a), b = vrc_particle_motion(capsule->b);
    const double r = capsule->radius, travel = sqrt(double_max(d3_dot(a, a), d3_dot(b, b)));
    /* A capsule far from the scene uses a larger margin, so that its result stays valid for longer. */
    const double needed = double_clamp(travel, 0.75 * r, 2 * r);
    const double margin =
        capsule->axis_distance > 1.5 * r ? double_clamp(16 * travel, needed, 3 * r) : needed;
    capsule->contact_count = 0;
    capsule->edge_risk = VRC_EDGE_NONE;
    capsule->query_cost = EMPTY_QUERY_COST;
    query_summary found = {margin, 1};
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_capsule_hull(capsule), margin);
    query_capsule(&part, capsule, needed, margin, &found);
    body->work += capsule->query_cost;
    capsule->static_contact_count = (uint8_t)capsule->contact_count;
    capsule->axis_distance = r + found.separation;
    if (capsule->a != capsule->b && found.flatness < COS_SHARP_EDGE) capsule->edge_risk = VRC_EDGE_NEAR;
    capsule->cached_a = capsule->a->start;
    capsule->cached_b = capsule->b->start;
    capsule->cache_radius = cache_radius(found, needed, r);
    capsule->movers.is_near = false;
    if (!body->local.is_static) query_movers(&part, capsule);
}

static void reuse_contacts(vrc_body *body, vrc_body_capsule *capsule)
{
    body->touching[body->touching_count++] = capsule;
    for (vrc_contact_constraint *contact = capsule->contacts;
         contact < capsule->contacts + capsule->contact_count; contact++) {
        if (capsule->a != capsule->b) { /* A bone may have slid along what it lies on. */
            contact->count = 0;
            vrc_constraint_add_capsule(
                contact, capsule, vrc_segment_fraction(capsule->a->start, capsule->b->start, contact->point),
                1);
        }
        vrc_constraint_prepare(contact, body->system->substep_time);
    }
}

bool vrc_body_stays_free(const vrc_body *body)
{
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
        const dvec3 from = d3_sub(p->start, body->free_center), to = d3_sub(p->position, body->free_center);
        const double max_offset = body->free_radius - p->radius;
        if (max_offset <= 0 || double_max(d3_dot(from, from), d3_dot(to, to)) > max_offset * max_offset)
            return false;
    }
    return true;
}

/* One closest-point query serves a body for as long as it stays inside the resulting empty sphere. */
static bool find_empty_sphere(vrc_body *body)
{
    if (body->has_movers || body->touching_count) return false;
    if (vrc_body_stays_free(body)) return true;
    const dvec3 size = d3_sub(body->bounds.high, body->bounds.low);
    const vrc_vec3 center = d3_round(d3_add_scaled(body->bounds.low, size, 0.5));
    vrc_hit hit = {.t = (float)(4 * d3_length(size))};
    vrc_scene_part part;
    vrc_scene_part_first(&part, &body->local, aabb_expanded((vrc_aabb){center, center}, hit.t));
    if (vrc_scene_part_next(&part)) return false;
    vrc_filter both_sides = body->filter;
    both_sides.flags = 0;
    vrc_scene_closest_point(body->system->scene, center, hit.t, &both_sides, &hit);
    body->free_center = d3_from(center);
    body->free_radius = hit.t;
    return vrc_body_stays_free(body);
}

/* Moves a capsule's contacts along with their movers. False if they are no longer valid. */
static bool advance_mover_contacts(vrc_body *body, vrc_body_capsule *capsule)
{
    vrc_mover_cache *cache = &capsule->movers;
    cache->travel = cache->next_travel;
    cache->next_travel = INFINITY;
    if (cache->travel > cache->radius) return false;
    uint32_t count = capsule->static_contact_count;
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_capsule_hull(capsule), 0);
    while (vrc_substep_part_next(&part)) {
        if (cache->travel + vrc_mover_travel(part.mover, capsule) > cache->radius) return false;
        for (uint32_t i = capsule->static_contact_count; i < capsule->contact_count; i++) {
            if (capsule->contacts[i].instance.index != part.mover->path.instance.index) continue;
            vrc_mover_advance_contact(part.mover, &capsule->contacts[i]);
            count++;
        }
    }
    return count == capsule->contact_count;
}

static void update_mover_contacts(vrc_body *body, vrc_body_capsule *capsule)
{
    const bool is_valid = advance_mover_contacts(body, capsule);
    if (!is_valid) capsule->contact_count = capsule->static_contact_count;
    if (capsule->contact_count) reuse_contacts(body, capsule);
    if (is_valid) return;
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_capsule_hull(capsule), 0);
    query_movers(&part, capsule);
}

VRC_INLINE void update_capsules(vrc_body *body, vrc_body_capsule *first, const vrc_body_capsule *end,
                                double cache_scale)
{
    for (vrc_body_capsule *capsule = first; capsule < end; capsule++) {
        if (!vrc_body_capsule_is_within(capsule, capsule->cache_radius * cache_scale) &&
            !vrc_body_is_over_budget(body))
            refresh_contacts(body, capsule);
        else if (body->has_movers || capsule->movers.is_near)
            update_mover_contacts(body, capsule);
        else if (capsule->contact_count)
            reuse_contacts(body, capsule);
    }
}

void vrc_body_update_contacts(vrc_body *body)
{
    const bool was_free = body->is_free;
    body->is_free = !body->system->scene || find_empty_sphere(body);
    vrc_body_update_passage(body);
    body->touching_count = 0;
    body->work = vrc_body_is_over_budget(body) ? body->work - vrc_body_budget(body) : 0;
    body->is_in_debt = vrc_body_is_over_budget(body);
    for (size_t i = 0; i < body->count.boxes; i++) body->boxes[i].contact_count = 0;
    if (body->is_free) {
        for (size_t i = 0; i < body->capsule_count; i++) {
            body->capsules[i].contact_count = 0;
            body->capsules[i].movers.is_near = false;
        }
        return;
    }

    for (size_t i = 0; i < body->capsule_count && was_free; i++) body->capsules[i].cache_radius = -1;
    /* A confined body never leaves its caches, and may not afford all queries. So they take turns. */
    const double cache_scale = body->resting_substeps == RECHECK_SUBSTEP ? 0.125
                               : body->is_confined                       ? 0.75
                                                                         : 1;
    const uint64_t turn =
        (uint32_t)(body->system->substeps * 2654435769u); /* Multiples of the golden ratio. */
    const size_t first = body->is_confined ? (size_t)(turn * body->capsule_count >> 32) : 0;
    update_capsules(body, body->capsules + first, body->capsules + body->capsule_count, cache_scale);
    update_capsules(body, body->capsules, body->capsules + first, cache_scale);
    for (vrc_rigid_box *box = body->boxes; box < body->boxes + body->count.boxes && !body->is_in_debt;
         box++) {
        vrc_substep_part part;
        vrc_substep_part_first(&part, body, vrc_box_hull(box), 0);
        do vrc_box_find_contacts(&part, box);
        while (vrc_substep_part_next(&part));
    }
}
