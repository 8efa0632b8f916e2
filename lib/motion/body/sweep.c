/* Continuous collision detection: sweeps a body's capsules, so that none tunnels at any speed. */
#include "motion/body/scene_collision.h"

enum { MAX_INTERVALS = 64, MAX_HALVINGS = 12 };

/* The fraction of its radius by which a capsule may penetrate an edge: about the solver's tolerance. */
static const double EDGE_SLOP = 0.03;

/* The fallback keeps this fraction of each radius outside the scene. */
static const double CORE_FRACTION = 0.9;

typedef struct capsule_hit {
    double time_fraction; /* Of the substep. */
    double fraction;      /* Along the capsule's axis. */
    bool is_found;        /* False if the search ran out of intervals at that time. */
    vrc_hit hit;
} capsule_hit;

/* A sweep cannot rotate its capsule. The motion is therefore divided into intervals, each swept with a
 * capsule inflated to cover the rotation. Near a surface the intervals shrink, until a margin inside `radius`
 * covers the rotation. */
static bool sweep_capsule(const vrc_substep_part *part, const vrc_body_capsule *capsule, double radius,
                          capsule_hit *out)
{
    const dvec3 a = vrc_substep_to_scene(part, capsule->a->start, 0),
                b = vrc_substep_to_scene(part, capsule->b->start, 0);
    const dvec3 delta_a = d3_sub(vrc_substep_to_scene(part, capsule->a->position, 1), a);
    const dvec3 delta_b = d3_sub(vrc_substep_to_scene(part, capsule->b->position, 1), b);
    const dvec3 mean = d3_scale(d3_add(delta_a, delta_b), 0.5);
    const double rotation_travel = d3_length(d3_sub(delta_a, mean));
    const double margin = radius * (radius > capsule->radius / 2 ? 0.5 : 0.1);
    vrc_filter filter = part->of.filter;
    /* A bone whose centre leaves a surface may still rotate into it. */
    filter.flags |= capsule->a == capsule->b ? VRC_FILTER_IGNORE_LEAVING : 0;
    double done = 0, span = 1;
    for (int interval = 0; interval < MAX_INTERVALS && done < 1; interval++) {
        if (vrc_body_is_over_budget(part->body)) break;
        part->body->work += capsule->query_cost;
        span = double_min(span, 1 - done);
        const bool is_fine = rotation_travel * span <= margin;
        const vrc_capsule query = {d3_round(d3_add_scaled(a, delta_a, done)),
                                   d3_round(d3_add_scaled(b, delta_b, done)),
                                   (float)(is_fine ? radius : radius - margin + rotation_travel * span)};
        if (!vrc_scene_sweep_capsule(part->scene, &query, d3_round(d3_scale(mean, span)), &filter,
                                     &out->hit)) {
            done = span < 1 - done ? done + span : 1;
            span *= 2;
            continue;
        }
        done += span * out->hit.t;
        if (is_fine) {
            out->time_fraction = done;
            out->fraction = vrc_segment_fraction(d3_add_scaled(a, delta_a, done),
                                                 d3_add_scaled(b, delta_b, done), d3_from(out->hit.position));
            return out->is_found = true;
        }
        span /= 2;
    }
    *out = (capsule_hit){.time_fraction = done};
    return done < 1;
}

/* From a capsule's axis to a part of the scene; a lower bound. */
static double axis_distance(const vrc_substep_part *part, const vrc_body_capsule *capsule)
{
    return part->mover ? capsule->movers.axis_distance : capsule->axis_distance;
}

/* Pinned particles do not collide. Nor does a bone that a pin has already pulled through a surface. */
static bool needs_sweep(const vrc_body *body, const vrc_body_capsule *capsule)
{
    if (!body->is_free && vrc_body_capsule_is_within(capsule, capsule->cache_radius)) return false;
    if (capsule->a->inverse_mass == 0 && capsule->b->inverse_mass == 0) return false;
    return body->is_free || capsule->a == capsule->b || capsule->axis_distance > 1e-3 * capsule->radius;
}

static bool collides_with_movers(const vrc_body *body, const vrc_body_capsule *capsule)
{
    return (capsule->a->inverse_mass > 0 || capsule->b->inverse_mass > 0) &&
           (body->is_free || capsule->a == capsule->b ||
            capsule->movers.axis_distance > 1e-3 * capsule->radius);
}

static bool needs_sweep_against(const vrc_substep_part *part, const vrc_body_capsule *capsule)
{
    const vrc_swept_hull hull = vrc_capsule_hull(capsule);
    return part->mover ? collides_with_movers(part->body, capsule) && vrc_mover_is_near(part->mover, &hull)
                       : needs_sweep(part->body, capsule);
}

/* Slightly less than the capsule's distance to the scene, so that the sweep does not hit the surface it rests
 * on. A particle's sweep ignores surfaces that it leaves, so its radius need not go below a quarter. */
static double swept_radius(const vrc_substep_part *part, const vrc_body_capsule *capsule, double max_radius)
{
    const vrc_body *body = part->body;
    const double min_radius = capsule->a == capsule->b ? capsule->radius / 4 : 0;
    if (body->is_free) return 0.97 * max_radius;
    const double distance = double_clamp(axis_distance(part, capsule), min_radius, max_radius);
    return distance * (distance < VRC_MIN_AXIS_DISTANCE * capsule->radius ? 0.999 : 0.97);
}

/* The point of the capsule that hit may have started behind the contact's plane without touching anything. So
 * only the penetration that the capsule really had is removed gradually. */
static void add_hit_contact(const vrc_substep_part *part, vrc_body_capsule *capsule, vrc_surface_point at,
                            double fraction)
{
    vrc_body_add_contact(part, capsule, at, fraction);
    vrc_contact_constraint *contact = &capsule->contacts[capsule->contact_count - 1];
    const double depth =
        part->body->is_free ? 0 : double_max(capsule->radius - axis_distance(part, capsule), 0);
    contact->target = double_max(contact->target, contact->plane_offset - depth);
}

static bool add_swept_contact(const vrc_substep_part *part, vrc_body_capsule *capsule)
{
    capsule_hit first;
    if (!sweep_capsule(part, capsule, swept_radius(part, capsule, capsule->radius), &first)) return false;
    if (first.is_found)
        add_hit_contact(part, capsule,
                        (vrc_surface_point){first.hit.position, first.hit.normal, first.hit.instance},
                        first.fraction);
    return true;
}

/* Contacts and sweeps keep a capsule's axis outside, but its surface can still rotate into an edge. */
static bool add_edge_contact(const vrc_substep_part *part, vrc_body_capsule *capsule)
{
    const dvec3 a = vrc_substep_to_scene(part, capsule->a->position, 1),
                b = vrc_substep_to_scene(part, capsule->b->position, 1);
    const double radius =
        double_min((1 - EDGE_SLOP) * capsule->radius, (1 - EDGE_SLOP / 3) * axis_distance(part, capsule));
    const vrc_capsule query = {d3_round(a), d3_round(b), (float)radius};
    vrc_contact deepest;
    part->body->work += capsule->query_cost;
    if (!vrc_scene_capsule_contacts(part->scene, &query, &part->of.filter, &deepest, 1, NULL) ||
        deepest.depth >= query.radius)
        return false;
    add_hit_contact(part, capsule, (vrc_surface_point){deepest.position, deepest.normal, deepest.instance},
                    vrc_segment_fraction(a, b, d3_from(deepest.position)));
    return true;
}

/* Whether an end lies on a surface that faces the same way as its bone's, and so has not sunk past an edge.
 */
static bool is_supported(const vrc_body *body, const vrc_particle *end, dvec3 normal)
{
    const vrc_body_capsule *sphere = &body->capsules[end - body->particles];
    for (const vrc_contact_constraint *contact = sphere->contacts;
         contact < sphere->contacts + sphere->contact_count; contact++)
        if (contact->normal_lambda > 0 && d3_dot(contact->normal, normal) > 1 - EDGE_SLOP) return true;
    return false;
}

static bool has_sunk(const vrc_body *body, const vrc_body_capsule *bone, int end)
{
    const vrc_particle *p = end ? bone->b : bone->a;
    return bone->edge_levels[end] - d3_dot(bone->edge_normal, p->position) > EDGE_SLOP * bone->radius &&
           !is_supported(body, p, bone->edge_normal);
}

static bool may_penetrate_edge(const vrc_body *body, const vrc_body_capsule *capsule, bool is_swept)
{
    if (capsule->a == capsule->b || (capsule->a->inverse_mass == 0 && capsule->b->inverse_mass == 0))
        return false;
    if (!is_swept && capsule->edge_risk == VRC_EDGE_BELOW_PLANE && !has_sunk(body, capsule, 0) &&
        !has_sunk(body, capsule, 1))
        return false;
    return !vrc_body_capsule_is_within(capsule, double_max(capsule->axis_distance - capsule->radius, 0) +
                                                    EDGE_SLOP * capsule->radius);
}

/* Checks the parts that follow the static one. */
static bool check_movers(vrc_substep_part *part, vrc_body_capsule *capsule)
{
    const vrc_body *body = part->body;
    vrc_mover_cache *cache = &capsule->movers;
    const bool has_cache = cache->is_near && !body->is_free;
    if (!cache->is_near) *cache = (vrc_mover_cache){.radius = -1, .axis_distance = 2 * capsule->radius};
    const double edge_room =
        double_max(cache->axis_distance - capsule->radius, 0) + EDGE_SLOP * capsule->radius;
    bool has_hit = false;
    cache->next_travel = cache->travel;
    while (collides_with_movers(body, capsule) && vrc_substep_part_next(part)) {
        const double travel = cache->travel + vrc_mover_travel(part->mover, capsule);
        const bool is_checked =
            capsule->a != capsule->b && !body->is_free && (!has_cache || travel > edge_room);
        cache->next_travel = double_max(cache->next_travel, travel);
        has_hit |= (is_checked && add_edge_contact(part, capsule)) ||
                   (travel > cache->radius && add_swept_contact(part, capsule));
    }
    if (!collides_with_movers(body, capsule)) cache->radius = -1;
    return has_hit;
}

static bool check_capsule(vrc_body *body, vrc_body_capsule *capsule, bool is_swept, bool is_checked)
{
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_capsule_hull(capsule), 0);
    bool has_hit =
        (is_checked && add_edge_contact(&part, capsule)) || (is_swept && add_swept_contact(&part, capsule));
    if (!body->local.is_static) has_hit |= check_movers(&part, capsule);
    if (is_swept || has_hit) capsule->cache_radius = -1;
    return has_hit;
}

bool vrc_body_sweep(vrc_body *body)
{
    if (!body->system->scene || (body->is_free && vrc_body_stays_free(body))) return false;
    if (vrc_body_must_be_confined(body)) return false;
    bool found = false;
    for (vrc_body_capsule *capsule = body->capsules; capsule < body->capsules + body->capsule_count;
         capsule++) {
        const bool is_swept = needs_sweep(body, capsule);
        const bool is_checked = (is_swept || capsule->edge_risk != VRC_EDGE_NONE) && !body->is_free &&
                                may_penetrate_edge(body, capsule, is_swept);
        if (!is_swept && !is_checked && !body->has_movers && !capsule->movers.is_near) continue;
        if (vrc_body_must_be_confined(body)) return false;
        found |= check_capsule(body, capsule, is_swept, is_checked);
    }
    for (vrc_rigid_box *box = body->boxes; box < body->boxes + body->count.boxes; box++) {
        vrc_substep_part part;
        vrc_substep_part_first(&part, body, vrc_box_hull(box), 0);
        do found |= vrc_box_sweep(&part, box);
        while (vrc_substep_part_next(&part));
    }
    return found && !vrc_body_must_be_confined(body);
}

/* The fraction of its motion that a body can travel before a capsule's core hits a part of the scene. */
static double safe_fraction(const vrc_substep_part *part)
{
    const vrc_body *body = part->body;
    double fraction = 1;
    for (const vrc_body_capsule *capsule = body->capsules; capsule < body->capsules + body->capsule_count;
         capsule++) {
        capsule_hit first;
        if (needs_sweep_against(part, capsule) &&
            sweep_capsule(part, capsule, swept_radius(part, capsule, CORE_FRACTION * capsule->radius),
                          &first))
            fraction = double_min(fraction, first.time_fraction);
    }
    for (size_t i = 0; i < body->count.boxes; i++)
        fraction = double_min(fraction, vrc_box_safe_fraction(part, &body->boxes[i]));
    return fraction;
}

static void scale_motion(vrc_body *body, double fraction)
{
    for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        if (p->inverse_mass > 0) p->position = d3_add_scaled(p->start, vrc_particle_motion(p), fraction);
    vrc_body_invalidate_contacts(body);
}

static bool are_boxes_clear(const vrc_substep_part *part)
{
    for (size_t i = 0; i < part->body->count.boxes; i++)
        if (vrc_box_is_pierced(part, &part->body->boxes[i])) return false;
    return true;
}

/* Shortening a large turn shrinks a box, which would then spring back into the scene. */
static bool are_boxes_rigid(const vrc_body *body)
{
    for (const vrc_rigid_box *box = body->boxes; box < body->boxes + body->count.boxes; box++)
        if (vrc_box_distortion(box) > box->radius / 8) return false;
    return true;
}

static void shorten_move(vrc_body *body)
{
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_body_hull(body), 0);
    const double fraction = safe_fraction(&part);
    if (fraction < 1) scale_motion(body, fraction);
    for (int i = 1; i <= MAX_HALVINGS && !(are_boxes_rigid(body) && are_boxes_clear(&part)); i++)
        scale_motion(body, i < MAX_HALVINGS ? 0.5 : 0);
}

void vrc_body_clamp_motion(vrc_body *body)
{
    if (!body->system->scene || vrc_body_must_be_confined(body)) return;
    for (size_t i = 0; i < body->capsule_count; i++) {
        vrc_mover_cache *cache = &body->capsules[i].movers;
        if (!cache->is_near) cache->axis_distance = 2 * body->capsules[i].radius;
        cache->radius = -1;
    }
    shorten_move(body);
    vrc_substep_part part;
    vrc_substep_part_first(&part, body, vrc_body_hull(body), 0);
    const dvec3 center = d3_scale(d3_add(body->bounds.low, body->bounds.high), 0.5);
    while (vrc_substep_part_next(&part)) {
        if (safe_fraction(&part) == 1 && are_boxes_clear(&part)) continue;
        /* To stop relative to a moving instance, the body moves with it. */
        const affine carry = vrc_substep_part_motion(&part, center);
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
            if (p->inverse_mass > 0) p->position = affine_point(&carry, p->start);
        shorten_move(body);
    }
}
