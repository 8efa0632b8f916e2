/* Gauss-Seidel relaxation of positions, as in Jakobsen's "Advanced Character Physics". Each constraint in
 * turn moves its particles, in inverse proportion to their masses. Each solve function returns the error that
 * it found, as a multiple of the constraint's tolerance. */
#include "motion/body/solver.h"
#include "core/compiler.h"
#include "math/trig.h"

/* One iteration corrects a hinge by at most acos(0.9) radians. Beyond that its linearisation is poor. */
static const double MAX_HINGE_CORRECTION = 0.45, COS_MAX_HINGE_CORRECTION = 0.9;

/* A link whose squared length is off by less than this fraction is corrected to within 1 % of its error. */
static const double NEAR_GOAL = 0.04;

/* A contact has converged when its correction is below 1/30 of the smaller radius. */
static const double INVERSE_CONTACT_TOLERANCE = 30;

/* The iteration count is lowered only if the error would stay below this fraction of the tolerance. */
static const double MAX_PREDICTED_ERROR = 0.4;

/* Shock propagation takes a particle as supported when it is pushed within 45 degrees of straight into the
 * scene. It acts when the other particles would take less than MAX_FREE_SHARE of a correction. */
static const double COS_SUPPORT = 0.7, MAX_FREE_SHARE = 0.2, SHOCK_TOLERANCE = 0.1;
enum { MAX_SHOCK_ITERATIONS = 24 };

VRC_INLINE void displace(vrc_particle *p, dvec3 direction, double amount)
{
    p->position = d3_add_scaled(p->position, direction, amount * p->inverse_mass);
}

VRC_INLINE double solve_link(const vrc_distance_constraint *link, vrc_particle *a, vrc_particle *b)
{
    dvec3 along = d3_sub(b->position, a->position);
    const double length_squared = d3_dot(along, along),
                 inverse_effective_mass = a->inverse_mass + b->inverse_mass;
    if ((length_squared >= link->shortest * link->shortest &&
         length_squared <= link->longest * link->longest) ||
        inverse_effective_mass == 0)
        return 0;
    const double goal = length_squared < link->shortest * link->shortest ? link->shortest : link->longest;
    if (fabs(length_squared - goal * goal) < NEAR_GOAL * goal * goal) {
        /* Jakobsen's approximation of the relative error, which needs no square root. */
        const double share =
            (length_squared - goal * goal) / ((length_squared + goal * goal) * inverse_effective_mass);
        displace(a, along, share);
        displace(b, along, -share);
        return fabs(share) * inverse_effective_mass * goal * link->inverse_tolerance;
    }
    double length = sqrt(length_squared);
    const double excess = length - goal;
    if (VRC_UNLIKELY(length < 1e-30)) { /* Coincident particles: any direction separates them. */
        along = d3(0, 1, 0);
        length = 1;
    }
    const double amount = excess / (length * inverse_effective_mass);
    displace(a, along, amount);
    displace(b, along, -amount);
    return fabs(excess) * link->inverse_tolerance;
}

/* The hinge angle is the dihedral angle of two triangles that share the axis. Each particle moves along the
 * angle's gradient, which conserves linear and angular momentum. */
VRC_INLINE double solve_hinge(const vrc_hinge *hinge, vrc_particle *particles)
{
    vrc_particle *joint = &particles[hinge->joint], *axis = &particles[hinge->axis];
    vrc_particle *base = &particles[hinge->base], *tip = &particles[hinge->tip];
    const dvec3 e = d3_sub(axis->position, joint->position);
    const dvec3 u = d3_sub(base->position, joint->position), v = d3_sub(tip->position, joint->position);
    const dvec3 base_normal = d3_cross(u, e), tip_normal = d3_cross(e, v);
    const double base_squared = d3_dot(base_normal, base_normal),
                 tip_squared = d3_dot(tip_normal, tip_normal);
    const double scale = sqrt(base_squared * tip_squared), length = d3_length(e);
    const double cosine = d3_dot(base_normal, tip_normal), sine = d3_dot(base_normal, v) * length;
    const double c = cosine * hinge->middle_cos + sine * hinge->middle_sin; /* From the range's middle. */
    const double s = sine * hinge->middle_cos - cosine * hinge->middle_sin;
    if (!(c < hinge->half_cos * scale && scale > 1e-60)) return 0;

    /* The sine approximates the angle beyond the limit, up to MAX_HINGE_CORRECTION. */
    const bool is_far = c * hinge->half_cos + fabs(s) * hinge->half_sin < COS_MAX_HINGE_CORRECTION * scale;
    const double excess =
        is_far ? MAX_HINGE_CORRECTION : (fabs(s) * hinge->half_cos - c * hinge->half_sin) / scale;
    const dvec3 at_base = d3_scale(base_normal, length / base_squared);
    const dvec3 at_tip = d3_scale(tip_normal, length / tip_squared);
    const dvec3 at_axis = d3_scale(d3_add_scaled(d3_scale(at_base, d3_dot(u, e)), at_tip, d3_dot(v, e)),
                                   -1 / (length * length));
    const dvec3 at_joint = d3_negate(d3_add(d3_add(at_base, at_tip), at_axis));
    const double inverse_effective_mass =
        base->inverse_mass * d3_dot(at_base, at_base) + tip->inverse_mass * d3_dot(at_tip, at_tip) +
        axis->inverse_mass * d3_dot(at_axis, at_axis) + joint->inverse_mass * d3_dot(at_joint, at_joint);
    if (!(inverse_effective_mass > 0)) return 0;
    const double amount = (s > 0 ? -excess : excess) / inverse_effective_mass;
    displace(base, at_base, amount);
    displace(tip, at_tip, amount);
    displace(axis, at_axis, amount);
    displace(joint, at_joint, amount);
    return excess / (VRC_PI_DOUBLE / 180);
}

void vrc_constraint_add_capsule(vrc_contact_constraint *contact, const vrc_body_capsule *capsule,
                                double fraction, double sign)
{
    if (fraction < 1) {
        contact->particles[contact->count] = capsule->a;
        contact->weights[contact->count++] = sign * (1 - fraction);
    }
    if (fraction > 0) {
        contact->particles[contact->count] = capsule->b;
        contact->weights[contact->count++] = sign * fraction;
    }
}

VRC_INLINE void prepare_contact(vrc_contact_constraint *contact, uint32_t count, double substep_time)
{
    dvec3 origin = contact->surface_delta;
    double inverse_effective_mass = 0;
    for (uint32_t i = 0; i < count; i++) {
        origin = d3_add_scaled(origin, contact->particles[i]->start, contact->weights[i]);
        inverse_effective_mass +=
            contact->weights[i] * contact->weights[i] * contact->particles[i]->inverse_mass;
    }
    /* Initial penetration is removed by a tenth per substep. */
    const double height = d3_dot(contact->normal, origin), depth = contact->plane_offset - height;
    contact->target =
        depth > 0 ? height + double_min(0.1 * depth, VRC_RECOVERY_SPEED * contact->size * substep_time)
                  : contact->plane_offset;
    contact->origin = origin;
    contact->effective_mass = inverse_effective_mass > 0 ? 1 / inverse_effective_mass : 0;
    if (contact->inverse_tolerance == 0)
        contact->inverse_tolerance = INVERSE_CONTACT_TOLERANCE / contact->size;
    contact->normal_lambda = 0;
    contact->friction_lambda = d3(0, 0, 0);
}

void vrc_constraint_prepare(vrc_contact_constraint *contact, double substep_time)
{
    if (contact->count == 1)
        prepare_contact(contact, 1, substep_time);
    else
        prepare_contact(contact, contact->count, substep_time);
}

/* Both lambdas accumulate over the iterations. This keeps friction within the Coulomb cone, and lets a later
 * iteration undo an excessive normal correction. */
VRC_INLINE double solve_contact(vrc_contact_constraint *contact, uint32_t count)
{
    dvec3 point = d3_scale(contact->particles[0]->position, contact->weights[0]);
    for (uint32_t i = 1; i < count; i++)
        point = d3_add_scaled(point, contact->particles[i]->position, contact->weights[i]);
    const double depth = contact->target - d3_dot(contact->normal, point);
    if ((depth <= 0 && contact->normal_lambda == 0) || contact->effective_mass == 0) return 0;

    const double normal_lambda = double_max(contact->normal_lambda + depth, 0),
                 max_friction = contact->friction * normal_lambda;
    const dvec3 moved = d3_sub(point, contact->origin);
    dvec3 friction_lambda = d3_sub(contact->friction_lambda,
                                   d3_add_scaled(moved, contact->normal, -d3_dot(moved, contact->normal)));
    const double length_squared = d3_dot(friction_lambda, friction_lambda);
    if (length_squared > max_friction * max_friction)
        friction_lambda = d3_scale(friction_lambda, max_friction / sqrt(length_squared));

    const double change = normal_lambda - contact->normal_lambda;
    const dvec3 shift =
        d3_add_scaled(d3_sub(friction_lambda, contact->friction_lambda), contact->normal, change);
    for (uint32_t i = 0; i < count; i++)
        displace(contact->particles[i], shift, contact->weights[i] * contact->effective_mass);
    contact->normal_lambda = normal_lambda;
    contact->friction_lambda = friction_lambda;
    return fabs(change) * contact->inverse_tolerance;
}

/* The usual case, a contact of one particle, is specialised to remove the loops. */
VRC_INLINE double solve_contacts(vrc_contact_constraint *contacts, size_t count)
{
    double worst = 0;
    for (vrc_contact_constraint *t = contacts; t < contacts + count; t++)
        worst = double_max(worst, t->count == 1 ? solve_contact(t, 1) : solve_contact(t, t->count));
    return worst;
}

VRC_INLINE double solve_joints(vrc_body *body)
{
    vrc_particle *particles = body->particles;
    double worst = 0;
    for (size_t i = 0; i < body->tie_count; i++) {
        const vrc_distance_constraint *link = &body->ties[i].link;
        vrc_body *other = body->ties[i].other;
        if (body->ties[i].is_owner && !other->is_asleep)
            worst = double_max(worst, solve_link(link, &particles[link->a], &other->particles[link->b]));
    }
    for (size_t i = 0; i < body->count.hinges; i++)
        worst = double_max(worst, solve_hinge(&body->hinges[i], particles));
    for (const vrc_distance_constraint *link = body->links, *end = link + body->count.links; link < end;
         link++)
        worst = double_max(worst, solve_link(link, &particles[link->a], &particles[link->b]));
    for (size_t i = 0; i < body->count.boxes; i++)
        worst = double_max(worst, vrc_box_make_rigid(&body->boxes[i]));
    return worst;
}

VRC_INLINE double solve_scene_contacts(vrc_body *body)
{
    double worst = 0;
    for (vrc_rigid_box *box = body->boxes; box < body->boxes + body->count.boxes; box++)
        worst = double_max(worst, solve_contacts(box->contacts, box->contact_count));
    for (size_t i = body->touching_count; i-- > 0;) {
        const vrc_body_capsule *capsule = body->touching[i];
        worst = double_max(worst, solve_contacts(capsule->contacts, capsule->contact_count));
    }
    return worst;
}

/* A body that a mover crushes must give way to the mover, not sink into what is static. */
static void solve_static_contacts(vrc_body *root)
{
    vrc_contact_cursor cursor = {.body = root};
    for (vrc_contact_constraint *contact; (contact = vrc_next_scene_contact(&cursor));)
        if (!contact->is_on_mover) solve_contacts(contact, 1);
}

/* Scene contacts are solved last, so that they take priority over the other constraints. */
static double iterate_island(vrc_body *root)
{
    double worst = 0;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        vrc_contact_constraint *pair_contacts = body->system->pair_contacts + body->first_pair_contact;
        worst = double_max(worst, solve_contacts(pair_contacts, body->pair_contact_count));
        worst = double_max(worst, solve_joints(body));
    }
    for (vrc_body *body = root; body; body = body->next_in_island)
        worst = double_max(worst, solve_scene_contacts(body));
    return worst;
}

/* Solves a contact between bodies as if its supported particles could not move, if those are so light that
 * they would take most of the correction. */
static double solve_on_support(const vrc_contact_constraint *contact)
{
    double free_weights[4], inverse_effective_mass = 0;
    for (uint32_t i = 0; i < contact->count; i++) {
        const vrc_particle *p = contact->particles[i];
        const double weight = contact->weights[i];
        const double facing = p->support ? d3_dot(*p->support, contact->normal) : 0;
        free_weights[i] = (weight > 0 ? -facing : facing) > COS_SUPPORT ? 0 : weight;
        inverse_effective_mass += free_weights[i] * free_weights[i] * p->inverse_mass;
    }
    const double depth = vrc_contact_depth(contact, contact->target);
    if (depth <= 0 || inverse_effective_mass == 0 ||
        inverse_effective_mass * contact->effective_mass > MAX_FREE_SHARE)
        return 0;
    for (uint32_t i = 0; i < contact->count; i++) {
        vrc_particle *p = contact->particles[i];
        if (free_weights[i] == 0) continue;
        displace(p, contact->normal, free_weights[i] * depth / inverse_effective_mass);
    }
    return depth * contact->inverse_tolerance;
}

/* Iterations pass a heavy body's weight through a light one very slowly, so the heavy one would sink over it.
 * This is the shock propagation of Guendelman, Bridson and Fedkiw (2003), from the scene upwards. */
static void propagate_shock(vrc_body *root)
{
    for (vrc_body *body = root; body; body = body->next_in_island)
        for (size_t i = 0; i < body->count.particles; i++) body->particles[i].support = NULL;
    for (int iteration = 0; iteration < MAX_SHOCK_ITERATIONS; iteration++) {
        vrc_contact_cursor cursor = {.body = root};
        for (const vrc_contact_constraint *contact; (contact = vrc_next_scene_contact(&cursor));)
            for (uint32_t i = 0; i < contact->count && contact->normal_lambda > 0; i++)
                contact->particles[i]->support = &contact->normal;
        double worst = 0;
        for (const vrc_body *body = root; body; body = body->next_in_island)
            for (size_t i = 0; i < body->pair_contact_count; i++)
                worst = double_max(
                    worst, solve_on_support(&body->system->pair_contacts[body->first_pair_contact + i]));
        if (worst == 0) return;
        for (vrc_body *body = root; body; body = body->next_in_island) solve_joints(body);
        for (vrc_body *body = root; body; body = body->next_in_island) solve_scene_contacts(body);
        if (worst < SHOCK_TOLERANCE) return;
    }
}

bool vrc_solve_island(vrc_body *root, bool may_converge)
{
    const bool has_several_bodies = root->next_in_island != NULL;
    double target_error = 1;
    bool has_movers = false;
    uint32_t min_iterations = 1, max_iterations = 1, iterations = 0;
    for (const vrc_body *body = root; body; body = body->next_in_island) {
        has_movers |= body->has_movers;
        if (body->min_iterations > min_iterations) min_iterations = body->min_iterations;
        if (body->may_violate_constraints) target_error = 0.01; /* Its residual error becomes velocity. */
        if (body->constants.max_passes > max_iterations) max_iterations = body->constants.max_passes;
    }
    if (!may_converge) max_iterations = (max_iterations + 3) / 4;
    double worst;
    do worst = iterate_island(root);
    while (++iterations < max_iterations && (worst > target_error || iterations < min_iterations));

    if (has_several_bodies) propagate_shock(root);
    if (has_movers) solve_static_contacts(root);

    /* More iterations make a body stiffer, so a fluctuating count would make a loaded body jitter. The count
     * therefore falls only when the predicted error, inversely proportional to it, stays well in
     * tolerance. */
    const uint32_t fewer = iterations - (iterations + 2) / 4;
    if (worst * iterations < MAX_PREDICTED_ERROR * fewer) iterations = fewer;
    if (target_error < 1) iterations = 1;
    for (vrc_body *body = root; body; body = body->next_in_island) body->min_iterations = iterations;
    return worst <= 1;
}
