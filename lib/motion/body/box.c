/* Rigid boxes, by shape matching (Müller and others, 2005). Unlike distance constraints between the corners,
 * shape matching cannot invert a flat box. */
#include "motion/body/solver.h"

static dvec3 corner_offset(const vrc_rigid_box *box, int corner)
{
    const dvec3 h = box->half;
    return d3(corner & 1 ? h.x : -h.x, corner & 2 ? h.y : -h.y, corner & 4 ? h.z : -h.z);
}

/* The rigid frame that keeps the directions of the two longer axes, which are better conditioned. */
static affine initial_frame(const affine *fit, dvec3 half)
{
    if (half.x <= half.y && half.x <= half.z) return vrc_affine_facing(fit->origin, fit->z, fit->y);
    const bool y_is_shortest = half.y <= half.z;
    const affine f = y_is_shortest ? vrc_affine_facing(fit->origin, fit->x, fit->z)
                                   : vrc_affine_facing(fit->origin, fit->y, fit->x);
    return y_is_shortest ? (affine){f.z, f.x, f.y, f.origin} : (affine){f.y, f.z, f.x, f.origin};
}

affine vrc_box_frame(const vrc_rigid_box *box, bool at_start)
{
    affine fit = {0}; /* The mean half edges, and the centre. */
    for (int i = 0; i < VRC_BOX_CORNERS; i++) {
        const dvec3 p = at_start ? box->corners[i].start : box->corners[i].position;
        fit.x = d3_add_scaled(fit.x, p, i & 1 ? 0.125 : -0.125);
        fit.y = d3_add_scaled(fit.y, p, i & 2 ? 0.125 : -0.125);
        fit.z = d3_add_scaled(fit.z, p, i & 4 ? 0.125 : -0.125);
        fit.origin = d3_add_scaled(fit.origin, p, 0.125);
    }
    const dvec3 h = box->half;
    const affine initial = initial_frame(&fit, h);

    /* One Newton step, torque over inertia, towards the rotation at which shape matching adds no spin. */
    const dvec3 x = affine_unrotate(&initial, fit.x), y = affine_unrotate(&initial, fit.y);
    const dvec3 z = affine_unrotate(&initial, fit.z);
    const dvec3 rotation = d3((h.y * y.z - h.z * z.y) / (h.y * h.y + h.z * h.z),
                              (h.z * z.x - h.x * x.z) / (h.z * h.z + h.x * h.x),
                              (h.x * x.y - h.y * y.x) / (h.x * h.x + h.y * h.y));
    const dvec3 spin = affine_direction(&initial, rotation);
    return vrc_affine_facing(fit.origin, d3_add(initial.z, d3_cross(spin, initial.z)),
                             d3_add(initial.y, d3_cross(spin, initial.y)));
}

double vrc_box_make_rigid(vrc_rigid_box *box)
{
    const affine frame = vrc_box_frame(box, false);
    double worst = 0;
    for (int i = 0; i < VRC_BOX_CORNERS; i++) {
        vrc_particle *corner = &box->corners[i];
        const dvec3 goal = affine_point(&frame, corner_offset(box, i)), off = d3_sub(goal, corner->position);
        worst = double_max(worst, d3_dot(off, off));
        if (corner->inverse_mass > 0) corner->position = goal;
    }
    return sqrt(worst) / (1e-4 * d3_length(box->half)); /* A larger tolerance lets boxes creep downhill. */
}

double vrc_box_distortion(const vrc_rigid_box *box)
{
    const affine frame = vrc_box_frame(box, false);
    double worst = 0;
    for (int i = 0; i < VRC_BOX_CORNERS; i++)
        worst = double_max(
            worst, d3_length(d3_sub(affine_point(&frame, corner_offset(box, i)), box->corners[i].position)));
    return worst;
}

void vrc_constraint_add_face(vrc_contact_constraint *contact, const vrc_rigid_box *box, int axis, dvec3 local,
                             double sign)
{
    const double at[3] = {local.x / box->half.x, local.y / box->half.y, local.z / box->half.z};
    const int corner = (at[0] > 0) | (at[1] > 0) << 1 | (at[2] > 0) << 2;
    /* The point is a blend of the face's nearest corner and that corner's two neighbours on the face. */
    double rest = sign;
    for (int other = 0; other < 3; other++) {
        if (other == axis) continue;
        const double weight = sign * (1 - double_min(fabs(at[other]), 1)) / 2;
        contact->particles[contact->count] = &box->corners[corner ^ 1 << other];
        contact->weights[contact->count++] = weight;
        rest -= weight;
    }
    contact->particles[contact->count] = &box->corners[corner];
    contact->weights[contact->count++] = rest;
}

static double support(const affine *frame, dvec3 half, dvec3 direction)
{
    return d3_dot(d3_abs(affine_unrotate(frame, direction)), half);
}

/* The separating axis test, with the 15 axes of Gottschalk and others (1996). */
double vrc_box_penetration(const vrc_rigid_box *first, const vrc_rigid_box *second, dvec3 *normal)
{
    const affine a = vrc_box_frame(first, true), b = vrc_box_frame(second, true);
    const dvec3 axes[6] = {a.x, a.y, a.z, b.x, b.y, b.z}, apart = d3_sub(a.origin, b.origin);
    double min_depth = INFINITY;
    for (int i = 0; i < 15 && min_depth > 0; i++) {
        const dvec3 axis = i < 6 ? axes[i] : d3_unit_or(d3_cross(axes[i / 3 - 2], axes[3 + i % 3]), a.x);
        const double offset = d3_dot(apart, axis);
        const double depth = support(&a, first->half, axis) + support(&b, second->half, axis) - fabs(offset);
        if (depth >= min_depth) continue;
        min_depth = depth;
        *normal = offset < 0 ? d3_negate(axis) : axis;
    }
    return min_depth;
}
