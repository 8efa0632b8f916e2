#include "math/screw.h"

#include "math/trig.h"

/* Scaled Newton iteration converges in under ten iterations for any matrix that a double can invert. */
enum { MAX_POLAR_ITERATIONS = 16 };

static double squared_norm(const affine *m)
{
    return d3_dot(m->x, m->x) + d3_dot(m->y, m->y) + d3_dot(m->z, m->z);
}

/* The rotation of the polar decomposition: Higham, "Computing the Polar Decomposition" (1986). */
static affine nearest_rotation(affine m)
{
    for (int i = 0; i < MAX_POLAR_ITERATIONS; i++) {
        const affine cofactors = affine_cofactors(&m);
        const double determinant = fabs(affine_determinant(&m));
        if (!(determinant > 0)) return affine_identity();
        const double scale = sqrt(sqrt(squared_norm(&cofactors) / squared_norm(&m)) / determinant);
        const double a = scale / 2, b = 1 / (2 * scale * determinant);
        m.x = d3_add_scaled(d3_scale(m.x, a), cofactors.x, b);
        m.y = d3_add_scaled(d3_scale(m.y, a), cofactors.y, b);
        m.z = d3_add_scaled(d3_scale(m.z, a), cofactors.z, b);
        /* Every singular value is now at least 1, so the norm bounds their distance from it. */
        if (squared_norm(&m) < 3 + 0x1p-40) break;
    }
    return m;
}

/* Goes through the quaternion's largest component, which is accurate at any angle (Shepperd, 1978). */
static void set_rotation(vrc_screw *screw, const affine *r)
{
    const dvec3 skew = d3(r->y.z - r->z.y, r->z.x - r->x.z, r->x.y - r->y.x);
    const double trace = r->x.x + r->y.y + r->z.z;
    dvec3 v = skew;
    double w = 1 + trace;
    if (trace < 0) {
        const double xy = r->x.y + r->y.x, yz = r->y.z + r->z.y, zx = r->z.x + r->x.z;
        if (r->x.x >= r->y.y && r->x.x >= r->z.z)
            v = d3(1 + 2 * r->x.x - trace, xy, zx), w = skew.x;
        else if (r->y.y >= r->z.z)
            v = d3(xy, 1 + 2 * r->y.y - trace, yz), w = skew.y;
        else
            v = d3(zx, yz, 1 + 2 * r->z.z - trace), w = skew.z;
    }
    const double length = d3_length(v);
    screw->axis = d3_unit_or(w < 0 ? d3_negate(v) : v, d3(0, 1, 0));
    screw->angle = 2 * vrc_atan2(length, fabs(w));
    screw->sin_half_angle = length / sqrt(length * length + w * w);
}

/* Rodrigues' formula, from the sine and cosine of half the angle. */
static dvec3 rotate(dvec3 v, dvec3 axis, double sin_half, double cos_half)
{
    const dvec3 t = d3_scale(d3_cross(axis, v), 2 * sin_half);
    return d3_add_scaled(d3_add_scaled(v, t, cos_half), d3_cross(axis, t), sin_half);
}

vrc_screw vrc_screw_between(const affine *from, const affine *to)
{
    vrc_screw screw = {.from = *from,
                       .stretch = {d3_sub(to->x, from->x), d3_sub(to->y, from->y), d3_sub(to->z, from->z)},
                       .axis = {0, 1, 0},
                       .along = d3_sub(to->origin, from->origin)};
    if (d3_max_abs(screw.stretch[0]) + d3_max_abs(screw.stretch[1]) + d3_max_abs(screw.stretch[2]) == 0)
        return screw;

    const affine inverse = affine_inverse(from), rotation = nearest_rotation(affine_then(&inverse, to));
    set_rotation(&screw, &rotation);
    if (screw.angle == 0) return screw;

    screw.stretch[0] = d3_sub(affine_unrotate(&rotation, to->x), from->x);
    screw.stretch[1] = d3_sub(affine_unrotate(&rotation, to->y), from->y);
    screw.stretch[2] = d3_sub(affine_unrotate(&rotation, to->z), from->z);
    const dvec3 delta = screw.along;
    screw.along = d3_scale(screw.axis, d3_dot(delta, screw.axis));
    screw.across = d3_sub(delta, screw.along);
    return screw;
}

affine vrc_screw_at(const vrc_screw *screw, double fraction)
{
    const affine *from = &screw->from;
    const affine at = {d3_add_scaled(from->x, screw->stretch[0], fraction),
                       d3_add_scaled(from->y, screw->stretch[1], fraction),
                       d3_add_scaled(from->z, screw->stretch[2], fraction),
                       d3_add_scaled(from->origin, screw->along, fraction)};
    if (screw->angle == 0) return at;

    /* The chord of a part of an arc is the whole chord, scaled, and turned back by half the remaining angle.
     * This needs no centre, which is far away for a small angle. */
    const double half = fraction * screw->angle / 2, s = vrc_sin(half), c = vrc_cos(half);
    const double back = (fraction - 1) * screw->angle / 4;
    const dvec3 chord = rotate(screw->across, screw->axis, vrc_sin(back), vrc_cos(back));
    return (affine){rotate(at.x, screw->axis, s, c), rotate(at.y, screw->axis, s, c),
                    rotate(at.z, screw->axis, s, c),
                    d3_add_scaled(at.origin, chord, s / screw->sin_half_angle)};
}
