/* Spheres and capsules against each other. */
#include "shape/distance.h"
#include "shape/valid.h"

/* `gap` runs to the first shape's core from `core`, the nearest point of the second's. `way_out` is the
 * normal when the gap has no length. */
static bool report(dvec3 core, dvec3 gap, dvec3 way_out, float first_radius, float second_radius,
                   vrc_contact *contact)
{
    /* Rounding both makes shapes that touch in the caller's floats touch here too. */
    const double distance = d3_length(gap), reach = (double)first_radius + second_radius;
    if ((float)distance > (float)reach) return false;
    if (!contact) return true;
    const dvec3 normal = d3_unit_or(gap, way_out);
    *contact = (vrc_contact){.depth = (float)double_max(reach - distance, 0),
                             .position = d3_round(d3_add_scaled(core, normal, second_radius)),
                             .normal = d3_round(normal),
                             .face_normal = d3_round(normal)};
    return true;
}

bool vrc_sphere_sphere_contact(const vrc_sphere *a, const vrc_sphere *b, vrc_contact *contact)
{
    if (!vrc_sphere_is_valid(a) || !vrc_sphere_is_valid(b)) return false;
    const dvec3 core = d3_from(b->center);
    return report(core, d3_sub(d3_from(a->center), core), d3(0, 1, 0), a->radius, b->radius, contact);
}

bool vrc_sphere_sphere(const vrc_sphere *a, const vrc_sphere *b)
{
    return vrc_sphere_sphere_contact(a, b, NULL);
}

/* A unit vector square to both, either of which may be zero. */
static dvec3 square_to_both(dvec3 a, dvec3 b)
{
    const dvec3 longer = d3_dot(a, a) > d3_dot(b, b) ? a : b;
    return d3_unit_or(d3_cross(a, b), d3_max_abs(longer) > 0 ? d3_perpendicular(longer) : d3(0, 1, 0));
}

bool vrc_capsule_capsule_contact(const vrc_capsule *a, const vrc_capsule *b, vrc_contact *contact)
{
    if (!vrc_capsule_is_valid(a) || !vrc_capsule_is_valid(b)) return false;
    const dvec3 origin = d3_from(b->a), axis = d3_sub(d3_from(b->b), origin);
    const dvec3 from = d3_sub(d3_from(a->a), origin), to = d3_sub(d3_from(a->b), origin);
    const vrc_point_pair nearest = vrc_closest_on_segments(from, to, d3(0, 0, 0), axis);

    /* Where the segments cross, what is left of the gap is rounding, and may point anywhere. */
    const double noise = 0x1p-44 * (d3_max_abs(from) + d3_max_abs(to) + d3_max_abs(axis));
    const dvec3 gap = d3_sub(nearest.first, nearest.second);
    return report(d3_add(origin, nearest.second), d3_max_abs(gap) > noise ? gap : d3(0, 0, 0),
                  square_to_both(d3_sub(to, from), axis), a->radius, b->radius, contact);
}
