/* The narrow phase between bodies. Contacts are speculative: they are found at the start of the substep for
 * everything that could collide before its end, so fast bodies do not tunnel through each other. */
#include "motion/body/broad_phase.h"
#include "motion/body/solver.h"
#include "shape/distance.h"

/* Placed bodies that overlap by this fraction of the smaller radius are entangled. */
static const double ENTANGLED_DEPTH = 0.25;

/* Two bodies that are being compared. */
typedef struct pair {
    vrc_body *first, *second;
    const dvec3 *parting; /* Unless it is NULL, the normal of all their contacts. */
} pair;

static bool has_tie_in(const vrc_body *body, const vrc_body *other, const vrc_body_capsule *capsules[2])
{
    for (size_t k = 0; k < body->tie_count; k++) {
        const vrc_tie *tie = &body->ties[k];
        if (tie->other != other) continue;
        const vrc_particle *ours = &body->particles[tie->link.a], *theirs = &other->particles[tie->link.b];
        for (int i = 0; i < 2; i++)
            if (capsules[i]->a == ours || capsules[i]->b == ours || capsules[i]->a == theirs ||
                capsules[i]->b == theirs)
                return true;
    }
    return false;
}

/* Keeps a contact whose separation could close in this substep. The margin is smaller for a sleeping body, so
 * that only actual contact wakes it. */
static void add_if_closing(pair p, vrc_contact_constraint *contact, double separation,
                           const vrc_body_capsule *one, const vrc_body_capsule *another)
{
    vrc_body_system *system = p.first->system;
    dvec3 motion = d3(0, 0, 0);
    for (uint32_t i = 0; i < contact->count; i++)
        motion = d3_add_scaled(motion, vrc_particle_motion(contact->particles[i]), contact->weights[i]);
    const bool has_sleeper = p.first->is_asleep || p.second->is_asleep;
    const double approach = double_max(-d3_dot(motion, contact->normal), 0);
    if (separation > approach + contact->size * (has_sleeper ? 0.1 : 0.5)) return;
    const vrc_body_capsule *capsules[2] = {one, another};
    if (has_tie_in(p.first, p.second, capsules)) return;

    vrc_join_islands(p.first, p.second);
    if (system->pair_contact_count == system->pair_contact_capacity) return;
    contact->friction = p.parting ? 0 : sqrt(p.first->constants.friction * p.second->constants.friction);
    vrc_constraint_prepare(contact, system->substep_time);
    system->pair_contacts[system->pair_contact_count++] = *contact;
}

static void collide_capsules(pair p, const vrc_body_capsule *one, const vrc_body_capsule *other)
{
    const dvec3 a = one->a->start, b = one->b->start, c = other->a->start, d = other->b->start;
    const vrc_point_pair nearest = vrc_closest_on_segments(a, b, c, d);
    const dvec3 apart = d3_sub(nearest.first, nearest.second);
    const double distance = d3_length(apart);
    vrc_contact_constraint contact = {.normal = distance > 0 ? d3_scale(apart, 1 / distance)
                                                             : d3_perpendicular(d3_sub(b, a)),
                                      .plane_offset = one->radius + other->radius,
                                      .size = double_min(one->radius, other->radius)};
    vrc_constraint_add_capsule(&contact, one, vrc_segment_fraction(a, b, nearest.first), 1);
    vrc_constraint_add_capsule(&contact, other, vrc_segment_fraction(c, d, nearest.second), -1);
    const double separation = distance - contact.plane_offset;
    if (p.parting) {
        if (separation > 0) return;
        contact.normal = *p.parting;
        contact.plane_offset = d3_dot(contact.normal, apart) + contact.size;
    }
    add_if_closing(p, &contact, separation, one, other);
}

/* Collides a body's particles with the faces and interior of a box. The box's edges are capsules. */
static void collide_with_box(pair p, const vrc_body *body, const vrc_rigid_box *box)
{
    const affine frame = vrc_box_frame(box, true);
    const daabb bounds = vrc_bounds_of(box->corners, VRC_BOX_CORNERS);
    for (size_t cursor = 1, i;
         vrc_bounds_tree_next(&body->tree, &bounds, &cursor, &i) && i < body->count.particles;) {
        const vrc_body_capsule *capsule = &body->capsules[i];
        const dvec3 local = affine_unrotate(&frame, d3_sub(capsule->a->start, frame.origin));
        const dvec3 out = d3_sub(d3_abs(local), box->half);
        const double margin = box->radius; /* So that equal boxes stack corner on corner. */
        const int axis = out.x > out.y && out.x > out.z ? 0 : out.y > out.z ? 1 : 2;
        if ((axis != 0 && out.x > margin) || (axis != 1 && out.y > margin) || (axis != 2 && out.z > margin))
            continue;
        const dvec3 along = axis == 0 ? frame.x : axis == 1 ? frame.y : frame.z;
        const bool is_high = d3_dot(along, d3_sub(capsule->a->start, frame.origin)) > 0;
        vrc_contact_constraint contact = {.normal = is_high ? along : d3_negate(along),
                                          .plane_offset = capsule->radius + box->radius,
                                          .size = double_min(capsule->radius, box->radius)};
        vrc_constraint_add_capsule(&contact, capsule, 0, 1);
        vrc_constraint_add_face(&contact, box, axis, local, -1);
        add_if_closing(p, &contact, double_max(double_max(out.x, out.y), out.z) - contact.plane_offset,
                       capsule, capsule);
    }
}

/* The edge capsules of deeply penetrating boxes would interlock. Such boxes get a single contact, between
 * their centres. */
static bool separate_boxes(pair p, const vrc_rigid_box *one, const vrc_rigid_box *other)
{
    vrc_contact_constraint contact = {.size = double_min(one->radius, other->radius)};
    const double overlap = vrc_box_penetration(one, other, &contact.normal);
    if (overlap <= 0) return false;
    const vrc_body_capsule diagonals[2] = {{.a = one->corners, .b = &one->corners[VRC_BOX_CORNERS - 1]},
                                           {.a = other->corners, .b = &other->corners[VRC_BOX_CORNERS - 1]}};
    vrc_constraint_add_capsule(&contact, &diagonals[0], 0.5, 1);
    vrc_constraint_add_capsule(&contact, &diagonals[1], 0.5, -1);
    const double depth = overlap + one->radius + other->radius;
    contact.plane_offset = depth;
    for (uint32_t i = 0; i < contact.count; i++)
        contact.plane_offset += contact.weights[i] * d3_dot(contact.normal, contact.particles[i]->start);
    add_if_closing(p, &contact, -depth, &diagonals[0], &diagonals[1]);
    return true;
}

static bool separate_any_boxes(pair p)
{
    bool found = false;
    for (size_t i = 0; i < p.first->count.boxes; i++)
        for (size_t k = 0; k < p.second->count.boxes; k++)
            found |= separate_boxes(p, &p.first->boxes[i], &p.second->boxes[k]);
    return found;
}

static void fit_tree(vrc_body *body)
{
    if (body->has_tree) return;
    daabb *leaves = vrc_bounds_tree_leaf(&body->tree, 0);
    for (size_t i = 0; i < body->count.particles; i++) leaves[i] = vrc_bounds_of(&body->particles[i], 1);
    for (size_t i = body->count.particles; i < body->capsule_count; i++)
        leaves[i] = vrc_bounds_union(&leaves[body->capsules[i].a - body->particles],
                                     &leaves[body->capsules[i].b - body->particles]);
    vrc_bounds_tree_refit(&body->tree, body->capsule_count);
    body->has_tree = true;
}

static void collide_all_capsules(pair p)
{
    const vrc_body *first = p.first, *second = p.second;
    for (size_t outer = 1, i; vrc_bounds_tree_next(&first->tree, &second->tree.nodes[1], &outer, &i);) {
        if (first->capsules[i].is_covered) continue;
        for (size_t inner = 1, k;
             vrc_bounds_tree_next(&second->tree, vrc_bounds_tree_leaf(&first->tree, i), &inner, &k);)
            if (!second->capsules[k].is_covered)
                collide_capsules(p, &first->capsules[i], &second->capsules[k]);
    }
}

/* Bodies that were placed in one another have contacts that oppose each other and cannot all hold. Those from
 * `first_contact` on are then replaced by contacts that all push the way from one centre to the other. */
static void part_if_entangled(pair p, size_t first_contact)
{
    vrc_body_system *system = p.first->system;
    bool is_deep = false;
    for (const vrc_contact_constraint *contact = system->pair_contacts + first_contact;
         contact < system->pair_contacts + system->pair_contact_count; contact++)
        is_deep |= contact->plane_offset - d3_dot(contact->normal, contact->origin) >
                   ENTANGLED_DEPTH * contact->size;
    if (!is_deep) return;
    const dvec3 apart = d3_sub(d3_from(vrc_body_position(p.first, VRC_WHOLE_BODY)),
                               d3_from(vrc_body_position(p.second, VRC_WHOLE_BODY)));
    const dvec3 up = d3_unit_or(p.first->constants.gravity, d3(0, 0, 0));
    const dvec3 normal = d3_unit_or(d3_add_scaled(apart, up, -d3_dot(apart, up)), d3_perpendicular(up));
    p.parting = &normal;
    system->pair_contact_count = first_contact;
    collide_all_capsules(p);
    p.first->overlaps_body |= p.first->is_separating;
    p.second->overlaps_body |= p.second->is_separating;
}

void vrc_collide_bodies(vrc_body *first, vrc_body *second)
{
    const pair p = {first, second, NULL};
    if (separate_any_boxes(p)) return;
    fit_tree(first);
    fit_tree(second);
    const size_t first_contact = first->system->pair_contact_count;
    collide_all_capsules(p);
    if (first->is_separating || second->is_separating) part_if_entangled(p, first_contact);
    for (size_t i = 0; i < p.second->count.boxes; i++) collide_with_box(p, p.first, &p.second->boxes[i]);
    for (size_t i = 0; i < p.first->count.boxes; i++) collide_with_box(p, p.second, &p.first->boxes[i]);
}
