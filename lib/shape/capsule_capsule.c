/* Sphere-sphere and capsule-capsule contacts. */
#include "shape/round.h"
#include "shape/valid.h"

/* `core` is the closest point on the second shape's centre or axis, and `delta` runs from it to the first
 * shape's. `fallback_normal` is used when `delta` is zero. */
static bool write_contact(dvec3 core, dvec3 delta, dvec3 fallback_normal, float first_radius,
                          float second_radius, vrc_contact *contact)
{
    /* Both sides are rounded, so that shapes that touch in the caller's floats also touch here. */
    const double distance = d3_length(delta), radius_sum = (double)first_radius + second_radius;
    if ((float)distance > (float)radius_sum) return false;
    if (!contact) return true;
    const dvec3 normal = d3_unit_or(delta, fallback_normal);
    *contact = (vrc_contact){.depth = (float)double_max(radius_sum - distance, 0),
                             .position = d3_round(d3_add_scaled(core, normal, second_radius)),
                             .normal = d3_round(normal),
                             .face_normal = d3_round(normal)};
    return true;
}

bool vrc_sphere_sphere_contact(const vrc_sphere *a, const vrc_sphere *b, vrc_contact *contact)
{
    if (!vrc_sphere_is_valid(a) || !vrc_sphere_is_valid(b)) return false;
    const dvec3 core = d3_from(b->center);
    return write_contact(core, d3_sub(d3_from(a->center), core), d3(0, 1, 0), a->radius, b->radius, contact);
}

bool vrc_sphere_sphere(const vrc_sphere *a, const vrc_sphere *b)
{
    return vrc_sphere_sphere_contact(a, b, NULL);
}

/* A unit vector perpendicular to a and b, either of which may be zero. */
static dvec3 perpendicular_to_both(dvec3 a, dvec3 b)
{
    const dvec3 longer = d3_dot(a, a) > d3_dot(b, b) ? a : b;
    return d3_unit_or(d3_cross(a, b), d3_max_abs(longer) > 0 ? d3_perpendicular(longer) : d3(0, 1, 0));
}

bool vrc_capsule_capsule_contact(const vrc_capsule *a, const vrc_capsule *b, vrc_contact *contact)
{
    if (!vrc_capsule_is_valid(a) || !vrc_capsule_is_valid(b)) return false;
    const dvec3 origin = d3_from(b->a), axis = d3_sub(d3_from(b->b), origin);
    const dvec3 from = d3_sub(d3_from(a->a), origin), to = d3_sub(d3_from(a->b), origin);
    const vrc_point_pair closest = vrc_closest_on_segments(from, to, d3(0, 0, 0), axis);

    /* If the segments intersect, `delta` is only rounding error and has no useful direction. */
    const double rounding_bound = 0x1p-44 * (d3_max_abs(from) + d3_max_abs(to) + d3_max_abs(axis));
    const dvec3 delta = d3_sub(closest.first, closest.second);
    return write_contact(d3_add(origin, closest.second),
                         d3_max_abs(delta) > rounding_bound ? delta : d3(0, 0, 0),
                         perpendicular_to_both(d3_sub(to, from), axis), a->radius, b->radius, contact);
}

vrc_closest_points vrc_round_closest_points(const vrc_dcapsule *capsule, const vrc_round *round)
{
    const dvec3 half = capsule->half;
    const vrc_point_pair pair =
        capsule->has_axis
            ? vrc_closest_on_segments(d3_negate(half), half, round->a, round->b)
            : (vrc_point_pair){{0, 0, 0}, vrc_closest_on_segment(d3(0, 0, 0), round->a, round->b)};
    const dvec3 delta = d3_sub(pair.first, pair.second);
    const double distance = d3_length(delta);
    const dvec3 normal = distance > 0x1p-44 * (d3_max_abs(half) + d3_max_abs(round->a) + d3_max_abs(round->b))
                             ? d3_scale(delta, 1 / distance)
                             : perpendicular_to_both(half, d3_sub(round->b, round->a));
    const double separation = distance - round->radius;
    const bool touches = (float)distance <= (float)(capsule->radius + round->radius);
    return (vrc_closest_points){touches ? double_min(separation, capsule->radius) : separation,
                                d3_add_scaled(pair.second, normal, round->radius), normal};
}
