/* The pill's centre is a ray, cast at the triangle grown by the pill. That solid's surface is made of the
 * face moved outwards, of cylinders and spheres around edges and corners, and for a capsule of the flat
 * strips that its axis draws along the edges. Discriminants are taken from cross products, which keep their
 * precision however far away the shape starts. */
#include "shape/triangle_sweep.h"

#include <vrcollide/triangle.h>

/* Edges and corners are at least this thick, as a fraction of the coordinates. It is wider than any triangle
 * that has no normal and than any rounding here, so that even a bare point finds no crack between parts. */
#define THINNEST 0x1p-28

typedef struct sweep {
    dvec3 motion;
    double radius;
    vrc_toi first;
    bool has_hit;
} sweep;

/* Keeps a contact if it is the earliest. `on_axis` is measured from the pill's centre. */
static void keep(sweep *s, double t, dvec3 on_face, dvec3 on_axis)
{
    s->first = (vrc_toi){t, {s->radius, on_face, d3_sub(d3_add_scaled(on_axis, s->motion, t), on_face)}};
    s->has_hit = true;
}

/* A time before the start is rounding, since the pill starts clear. */
static bool is_earliest(const sweep *s, double *t)
{
    *t = double_max(*t, 0);
    return s->has_hit ? *t < s->first.t : *t <= s->first.t;
}

static void end_meets_corner(sweep *s, dvec3 end, dvec3 corner)
{
    const dvec3 offset = d3_sub(corner, end), aside = d3_cross(offset, s->motion);
    const double speed = d3_dot(s->motion, s->motion), ahead = d3_dot(offset, s->motion);
    const double chord = s->radius * s->radius * speed - d3_dot(aside, aside);
    if (chord < 0 || ahead <= 0) return;
    double t = (ahead - sqrt(chord)) / speed;
    if (is_earliest(s, &t)) keep(s, t, corner, end);
}

/* When a point that leaves the origin by `motion` comes within the radius of the segment from `start` along
 * `line`, between its ends, and at which fraction of it. */
static bool meets_cylinder(const sweep *s, dvec3 motion, dvec3 start, dvec3 line, double *t, double *fraction)
{
    const dvec3 across = d3_cross(motion, line);
    const double speed = d3_dot(across, across), aside = d3_dot(start, across);
    const double chord = s->radius * s->radius * speed - aside * aside;
    if (chord < 0) return false;
    const double ahead = d3_dot(d3_cross(start, line), across), length = d3_dot(line, line);
    if (ahead <= 0) return false;
    *t = (ahead - sqrt(chord * length)) / speed;
    if (!is_earliest(s, t)) return false;
    *fraction = d3_dot(d3_sub(d3_scale(motion, *t), start), line) / length;
    return *fraction >= 0 && *fraction <= 1;
}

static void end_meets_edge(sweep *s, dvec3 end, dvec3 corner, dvec3 edge)
{
    double t, fraction;
    if (meets_cylinder(s, s->motion, d3_sub(corner, end), edge, &t, &fraction))
        keep(s, t, d3_add_scaled(corner, edge, fraction), end);
}

static void axis_meets_corner(sweep *s, dvec3 half, dvec3 corner)
{
    double t, fraction;
    if (meets_cylinder(s, d3_negate(s->motion), d3_negate(d3_add(half, corner)), d3_scale(half, 2), &t,
                       &fraction))
        keep(s, t, corner, d3_scale(half, 2 * fraction - 1));
}

static void axis_meets_edge(sweep *s, dvec3 half, dvec3 corner, dvec3 edge)
{
    /* The strip of a nearly parallel edge is thin enough for the cylinders around it to cover. */
    const dvec3 across = d3_cross(edge, half);
    const double area = d3_dot(across, across);
    if (area <= 0x1p-60 * d3_dot(edge, edge) * d3_dot(half, half)) return;
    const double closing = d3_dot(across, s->motion), gap = d3_dot(across, corner);
    if (closing * gap <= 0) return;
    double t = (fabs(gap) - s->radius * sqrt(area)) / fabs(closing);
    if (!is_earliest(s, &t)) return;

    const dvec3 offset = d3_add_scaled(corner, s->motion, -t);
    const double on_edge = d3_dot(d3_cross(half, offset), across) / area;
    const double on_axis = d3_dot(d3_cross(edge, offset), across) / area;
    if (on_edge < 0 || on_edge > 1 || fabs(on_axis) > 1) return;
    keep(s, t, d3_add_scaled(corner, edge, on_edge), d3_scale(half, on_axis));
    s->first.touch.direction = gap > 0 ? d3_negate(across) : across;
}

static void sweep_rim(sweep *s, const vrc_dcapsule *pill, const vrc_dtriangle *face)
{
    for (int i = 0; i < 3; i++) {
        end_meets_edge(s, pill->half, face->corner[i], face->edge[i]);
        end_meets_corner(s, pill->half, face->corner[i]);
        if (!pill->has_axis) continue;
        end_meets_edge(s, d3_negate(pill->half), face->corner[i], face->edge[i]);
        end_meets_corner(s, d3_negate(pill->half), face->corner[i]);
        axis_meets_edge(s, pill->half, face->corner[i], face->edge[i]);
        axis_meets_corner(s, pill->half, face->corner[i]);
    }
}

bool vrc_sweep_dtriangle(const vrc_dcapsule *pill, dvec3 motion, const vrc_dtriangle *face, double limit,
                         vrc_toi *impact)
{
    const dvec3 facing = d3_dot(face->normal, motion) > 0 ? d3_negate(face->normal) : face->normal;
    const double closing = -d3_dot(facing, motion);
    if (closing > 0) {
        const dvec3 end = d3_dot(facing, pill->half) > 0 ? d3_negate(pill->half) : pill->half;
        const double height = d3_dot(facing, d3_sub(end, face->corner[0]));
        const double t = double_max((height - pill->radius) / closing, 0);
        const dvec3 there = d3_add_scaled(end, motion, t);
        if (height > 0 && vrc_dtriangle_covers(face, there)) {
            *impact = (vrc_toi){t, {pill->radius, d3_add_scaled(there, facing, -pill->radius), facing}};
            return t <= limit;
        }
    }

    const double thinnest = THINNEST * (face->size + d3_max_abs(pill->half));
    sweep s = {.motion = motion, .radius = double_max(pill->radius, thinnest), .first.t = limit};
    sweep_rim(&s, pill, face);
    *impact = s.first;
    /* To a bare point the rim has no roundness, and is part of the face. */
    if (pill->radius < thinnest && !pill->has_axis && closing > 0) impact->touch.direction = facing;
    return s.has_hit;
}

bool vrc_is_leaving(const vrc_closest_points *touch, dvec3 motion)
{
    /* A motion along a surface, made in floats, dips by up to a millionth of its length. Allow that, as long
     * as the axis stays on its side. Distance to a triangle is convex, so it never dips more later on. */
    const double dip = double_min(1e-6 * d3_length(motion), double_max(touch->distance, 0) / 2);
    return d3_dot(touch->direction, motion) >= -dip * d3_length(touch->direction);
}

bool vrc_slides_along_dtriangle(const vrc_dcapsule *pill, dvec3 motion, const vrc_dtriangle *face)
{
    const double middle = -d3_dot(face->normal, face->corner[0]);
    const vrc_closest_points plane = {.distance = fabs(middle) - fabs(d3_dot(face->normal, pill->half)),
                                      .direction = middle < 0 ? d3_negate(face->normal) : face->normal};
    const double rounding =
        double_min(2 * FLT_EPSILON * (d3_max_abs(pill->center) + d3_max_abs(pill->half) + pill->radius),
                   pill->radius / 64);
    return plane.distance > 0 && fabs(plane.distance - pill->radius) <= rounding &&
           vrc_is_leaving(&plane, motion);
}

float vrc_toi_fraction(const vrc_toi *impact)
{
    /* The allowance keeps a t that is a float but for the rounding of doubles. */
    const float t = (float)impact->t;
    return t > impact->t * (1 + 0x1p-48) ? nextafterf(t, 0) : t;
}

bool vrc_capsule_triangle_sweep(const vrc_capsule *capsule, vrc_vec3 motion, const vrc_triangle *triangle,
                                vrc_hit *hit)
{
    vrc_dcapsule pill;
    vrc_dtriangle face;
    if (!vrc_make_dcapsule(capsule, &pill) || !vrc_point_is_valid(motion) ||
        !vrc_dtriangle_from(triangle, pill.center, &face))
        return false;
    vrc_toi impact = {0, vrc_dcapsule_closest_points(&pill, &face)};
    if (!vrc_is_touching(&pill, &impact.touch) &&
        !vrc_sweep_dtriangle(&pill, d3_from(motion), &face, VRC_SWEEP_END, &impact))
        return false;
    if (hit) vrc_write_capsule_hit(&pill, &face, &impact.touch, vrc_toi_fraction(&impact), hit);
    return true;
}

bool vrc_sphere_triangle_sweep(const vrc_sphere *sphere, vrc_vec3 motion, const vrc_triangle *triangle,
                               vrc_hit *hit)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_capsule_triangle_sweep(&capsule, motion, triangle, hit);
}
