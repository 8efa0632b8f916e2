/* Raycasts against planes, spheres, capsules and boxes. */
#include "math/affine.h"
#include "shape/round.h"
#include "shape/triangle_ray.h"
#include "shape/valid.h"

/* A point where a ray's line enters or exits a solid. */
typedef struct surface_point {
    double t;
    dvec3 normal; /* Against the ray, with any length. */
} surface_point;

static bool write_hit(const vrc_ray *ray, surface_point at, bool back_face, vrc_hit *hit)
{
    const float t = (float)at.t;
    if (!(t >= vrc_ray_start(ray) && t <= vrc_ray_end(ray))) return false;
    const dvec3 direction = d3_from(ray->direction);
    const dvec3 position = d3_add_scaled(d3_from(ray->origin), direction, at.t);
    if (!d3_fits_float(position)) return false; /* A plane extends beyond the float range. */
    if (!hit) return true;
    const dvec3 normal = d3_dot(at.normal, at.normal) > 0 ? at.normal : d3_negate(direction);
    const vrc_vec3 unit = d3_round(d3_unit_or(normal, normal));
    *hit = (vrc_hit){.t = t + 0.0f, /* Never minus zero. */
                     .position = d3_round(position),
                     .normal = unit,
                     .face_normal = unit,
                     .back_face = back_face};
    return true;
}

static bool write_first_hit(const vrc_ray *ray, surface_point in, surface_point out, vrc_hit *hit)
{
    return write_hit(ray, in, false, hit) || write_hit(ray, out, true, hit);
}

bool vrc_ray_plane(const vrc_ray *ray, const vrc_plane *plane, vrc_hit *hit)
{
    if (!ray || !vrc_ray_is_valid(ray) || !plane || !vrc_point_is_valid(plane->normal) ||
        !vrc_size_is_valid(fabsf(plane->offset)))
        return false;
    const dvec3 normal = d3_from(plane->normal);
    const double rate = d3_dot(normal, d3_from(ray->direction));
    if (rate == 0) return false;
    const double t = (plane->offset - d3_dot(normal, d3_from(ray->origin))) / rate;
    return write_hit(ray, (surface_point){t, rate > 0 ? d3_negate(normal) : normal}, rate > 0, hit);
}

/* The part of a ray's line that is in a solid. It is empty if in.t > out.t. */
typedef struct chord {
    surface_point in, out;
} chord;

static const chord no_chord = {{.t = INFINITY}, {.t = -INFINITY}};

/* `start` is relative to the centre. The discriminant comes from the line's distance to the centre and each
 * root from a form without cancellation, as in Haines and others, "Precision Improvements for Ray/Sphere
 * Intersection" (2019). */
static chord chord_of_sphere(dvec3 start, dvec3 direction, double radius)
{
    const dvec3 moment = d3_cross(start, direction);
    const double radius_squared = radius * radius;
    const double a = d3_dot(direction, direction), b = d3_dot(start, direction);
    const double discriminant = radius_squared * a - d3_dot(moment, moment);
    if (discriminant < 0 || a == 0) return no_chord;

    const double root = sqrt(discriminant), q = b > 0 ? -b - root : root - b;
    const double far_t = q / a, near_t = q != 0 ? (d3_dot(start, start) - radius_squared) / q : 0;
    const dvec3 to_line = d3_cross(direction, moment), back = d3_scale(direction, -root);
    return (chord){{double_min(near_t, far_t), d3_add(back, to_line)},
                   {double_max(near_t, far_t), d3_sub(back, to_line)}};
}

/* Where a line crosses the side of a cylinder. A cross product with the axis maps that side to a circle. */
static chord chord_of_cylinder(dvec3 start, dvec3 direction, dvec3 axis, double radius)
{
    const double length = d3_length(axis);
    const dvec3 unit = d3(axis.x / length, axis.y / length, axis.z / length);
    chord side = chord_of_sphere(d3_cross(start, unit), d3_cross(direction, unit), radius);
    const double height = d3_dot(start, unit), rate = d3_dot(direction, unit);
    const double in_height = height + rate * side.in.t, out_height = height + rate * side.out.t;
    side.in.normal = d3_cross(unit, side.in.normal), side.out.normal = d3_cross(unit, side.out.normal);
    return (chord){in_height >= 0 && in_height <= length ? side.in : no_chord.in,
                   out_height >= 0 && out_height <= length ? side.out : no_chord.out};
}

static chord chord_union(chord a, chord b)
{
    return (chord){b.in.t < a.in.t ? b.in : a.in, b.out.t > a.out.t ? b.out : a.out};
}

bool vrc_cast_at_round(const vrc_ray *ray, const vrc_round *round, bool may_hit_inside, vrc_hit *hit)
{
    const dvec3 direction = d3_from(ray->direction), axis = d3_sub(round->b, round->a);
    chord c = chord_of_sphere(d3_negate(round->a), direction, round->radius);
    if (d3_dot(axis, axis) > 0) {
        c = chord_union(c, chord_of_sphere(d3_negate(round->b), direction, round->radius));
        c = chord_union(c, chord_of_cylinder(d3_negate(round->a), direction, axis, round->radius));
    }
    return write_hit(ray, c.in, false, hit) || (may_hit_inside && write_hit(ray, c.out, true, hit));
}

bool vrc_ray_capsule(const vrc_ray *ray, const vrc_capsule *capsule, vrc_hit *hit)
{
    if (!ray || !vrc_ray_is_valid(ray) || !vrc_capsule_is_valid(capsule)) return false;
    const vrc_round round = vrc_round_of_capsule(capsule, d3_from(ray->origin));
    return vrc_cast_at_round(ray, &round, true, hit);
}

bool vrc_ray_sphere(const vrc_ray *ray, const vrc_sphere *sphere, vrc_hit *hit)
{
    if (!ray || !vrc_ray_is_valid(ray) || !vrc_sphere_is_valid(sphere)) return false;
    const dvec3 start = d3_sub(d3_from(ray->origin), d3_from(sphere->center));
    const chord c = chord_of_sphere(start, d3_from(ray->direction), sphere->radius);
    return write_first_hit(ray, c.in, c.out, hit);
}

/* The slab test. `low` and `high` are the box's limits along each axis, relative to the ray's origin. */
static bool cast_at_slabs(const vrc_ray *ray, const affine *frame, dvec3 low, dvec3 high, vrc_hit *hit)
{
    const dvec3 axes[3] = {frame->x, frame->y, frame->z};
    const double lows[3] = {low.x, low.y, low.z}, highs[3] = {high.x, high.y, high.z};
    surface_point in = {.t = -INFINITY}, out = {.t = INFINITY};
    for (int i = 0; i < 3; i++) {
        const double rate = d3_dot(axes[i], d3_from(ray->direction));
        if (rate == 0 && (lows[i] > 0 || highs[i] < 0)) return false;
        if (rate == 0) continue;
        const dvec3 normal = rate > 0 ? d3_negate(axes[i]) : axes[i];
        const double to_low = lows[i] / rate, to_high = highs[i] / rate;
        if (double_min(to_low, to_high) > in.t) in = (surface_point){double_min(to_low, to_high), normal};
        if (double_max(to_low, to_high) < out.t) out = (surface_point){double_max(to_low, to_high), normal};
    }
    return in.t <= out.t && write_first_hit(ray, in, out, hit);
}

bool vrc_ray_aabb(const vrc_ray *ray, const vrc_aabb *box, vrc_hit *hit)
{
    if (!ray || !vrc_ray_is_valid(ray) || !box || !vrc_point_is_valid(box->min) ||
        !vrc_point_is_valid(box->max))
        return false;
    if (box->min.x > box->max.x || box->min.y > box->max.y || box->min.z > box->max.z) return false;
    const affine frame = affine_identity();
    const dvec3 origin = d3_from(ray->origin);
    return cast_at_slabs(ray, &frame, d3_sub(d3_from(box->min), origin), d3_sub(d3_from(box->max), origin),
                         hit);
}

bool vrc_ray_obb(const vrc_ray *ray, const vrc_obb *box, vrc_hit *hit)
{
    if (!ray || !vrc_ray_is_valid(ray) || !vrc_obb_is_valid(box)) return false;
    const affine frame = vrc_affine_from_quat(box->rotation);
    const dvec3 center = affine_unrotate(&frame, d3_sub(d3_from(box->center), d3_from(ray->origin)));
    const dvec3 half_size = d3_from(box->half_size);
    return cast_at_slabs(ray, &frame, d3_sub(center, half_size), d3_add(center, half_size), hit);
}
