/* Bodies that have no room. Their constraints cannot all hold, or hold only far away, and the solver's
 * corrections would become speeds that nothing has caused. */
#include "motion/body/solver.h"

/* A mover gives a particle at most this many times its own speed. */
static const double MAX_MOVER_GAIN = 3;

/* Surfaces whose normals are more than 120 degrees apart press on a body from opposite sides. It is crushed
 * once its two penetrations add up to this fraction of a radius, or a bone is down to CRUSH_LENGTH of its
 * length. */
static const double COS_OPPOSED = -0.5, CRUSH_DEPTH = 0.1, CRUSH_LENGTH = 0.95;

/* A mover gets this deep only into a body that something holds, from whichever side. */
static const double MOVER_CRUSH_DEPTH = 0.4;

/* How far an island's particles move in this substep. */
typedef struct island_travel {
    double max, mean_square; /* The mean is weighted by mass. */
} island_travel;

static dvec3 predicted_motion(const vrc_body *body, const vrc_particle *p)
{
    const dvec3 motion = d3_scale(p->velocity, body->system->substep_time);
    return body->has_carry ? d3_sub(affine_point(&body->carry, d3_add(p->start, motion)), p->start) : motion;
}

static island_travel measure_travel(const vrc_body *root, bool is_solved)
{
    double max_squared = 0, sum = 0, mass = 0;
    for (const vrc_body *body = root; body; body = body->next_in_island) {
        for (size_t i = 0; i < body->count.particles; i++) {
            const dvec3 motion = is_solved ? vrc_particle_motion(&body->particles[i])
                                           : predicted_motion(body, &body->particles[i]);
            max_squared = double_max(max_squared, d3_dot(motion, motion));
            sum += body->extras[i].mass * d3_dot(motion, motion);
        }
        mass += body->mass;
    }
    return (island_travel){sqrt(max_squared), sum / mass};
}

/* The most that the movers which press on an island, and its pins, may give it. */
static double driven_travel(vrc_body *root)
{
    double travel = 0;
    vrc_contact_cursor cursor = {.body = root};
    for (const vrc_contact_constraint *contact; (contact = vrc_next_scene_contact(&cursor));)
        if (contact->is_on_mover && contact->normal_lambda > 0)
            travel = double_max(travel, d3_length(contact->surface_delta));
    for (const vrc_body *body = root; body; body = body->next_in_island) {
        travel = double_max(travel, VRC_RECOVERY_SPEED * body->max_radius * body->system->substep_time /
                                        MAX_MOVER_GAIN);
        for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
            if (p->inverse_mass == 0) travel = double_max(travel, d3_length(vrc_particle_motion(p)));
    }
    return MAX_MOVER_GAIN * travel;
}

bool vrc_island_limit_travel(vrc_body *root, bool has_converged)
{
    const island_travel predicted = measure_travel(root, false), solved = measure_travel(root, true);
    const double driven = driven_travel(root), limit = double_max(driven, predicted.max);

    /* A whip's tip may speed up by what the rest of it loses. */
    if (solved.max <= limit ||
        (has_converged &&
         solved.mean_square <=
             double_max(predicted.mean_square, driven * driven / (MAX_MOVER_GAIN * MAX_MOVER_GAIN))))
        return false;
    for (vrc_body *body = root; body; body = body->next_in_island)
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
            const dvec3 motion = vrc_particle_motion(p);
            const double length = d3_length(motion);
            if (length > limit) p->position = d3_add_scaled(p->start, motion, limit / length);
        }
    return true;
}

/* A bone whose axis crosses a surface has no contact there. */
static bool is_crossed(const vrc_body *body)
{
    for (size_t i = body->count.particles; i < body->capsule_count && !body->is_free; i++) {
        const vrc_body_capsule *bone = &body->capsules[i];
        if (bone->axis_distance <= 1e-3 * bone->radius && bone->a->inverse_mass > 0 &&
            bone->b->inverse_mass > 0)
            return true;
    }
    return false;
}

/* Whether the solver has had to squash a box or a bone. */
static bool is_squashed(const vrc_body *body)
{
    for (const vrc_rigid_box *box = body->boxes; box < body->boxes + body->count.boxes; box++)
        if (vrc_box_distortion(box) > CRUSH_DEPTH * box->radius) return true;
    for (const vrc_distance_constraint *link = body->links; link < body->links + body->count.links; link++)
        if (d3_length(d3_sub(body->particles[link->a].position, body->particles[link->b].position)) <
            CRUSH_LENGTH * link->shortest)
            return true;
    return false;
}

static double relative_depth(const vrc_contact_constraint *contact)
{
    return vrc_contact_depth(contact, contact->plane_offset) / contact->size;
}

/* Whether the scene presses on an island from opposite sides, and leaves it too little room. */
static bool is_pinched(vrc_body *root)
{
    const vrc_contact_constraint *hardest = NULL, *contact;
    vrc_contact_cursor cursor = {.body = root};
    while ((contact = vrc_next_scene_contact(&cursor))) {
        if (contact->is_on_mover && relative_depth(contact) > MOVER_CRUSH_DEPTH) return true;
        if (contact->normal_lambda > (hardest ? hardest->normal_lambda : 0)) hardest = contact;
    }
    bool is_opposed = false;
    cursor = (vrc_contact_cursor){.body = root};
    while (hardest && (contact = vrc_next_scene_contact(&cursor))) {
        if (d3_dot(contact->normal, hardest->normal) >= COS_OPPOSED || !vrc_contact_is_touching(contact))
            continue;
        if (relative_depth(hardest) + relative_depth(contact) > CRUSH_DEPTH) return true;
        is_opposed = true;
    }
    for (const vrc_body *body = root; body && is_opposed; body = body->next_in_island)
        if (is_squashed(body)) return true;
    return false;
}

void vrc_island_find_crushed(vrc_body *root)
{
    const bool is_crushed = is_pinched(root);
    for (vrc_body *body = root; body; body = body->next_in_island) {
        body->is_crushed = is_crushed || is_crossed(body);
        if (body->is_crushed) body->cramped_substeps = body->system->rate;
    }
}
