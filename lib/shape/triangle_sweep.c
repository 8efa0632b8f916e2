/* The sweep is a raycast from the capsule's centre against the Minkowski sum of the triangle and the capsule.
 * That sum is bounded by the offset triangle, by cylinders and spheres around edges and corners, and by the
 * parallelograms that the axis forms with each edge. Discriminants come from cross products, which stay
 * precise however far away the shape starts. */
#include "shape/triangle_sweep.h"

#include "shape/round.h"

#include <vrcollide/triangle.h>

/* The minimum radius for edge and corner tests, as a fraction of the coordinates. It exceeds the width of a
 * degenerate triangle and every rounding error here, so even a point cannot pass between two features. */
#define MIN_RELATIVE_RADIUS 0x1p-28

/* The deepest penetration at which a shape rests on a surface, as a fraction of its radius. */
#define MAX_REST_DEPTH 0.0625

typedef struct sweep {
    dvec3 motion;
    double radius;
    vrc_toi first;
    bool has_hit;
} sweep;

/* Records the earliest hit so far. `on_axis` is relative to the capsule's centre. */
static void record_hit(sweep *s, double t, dvec3 on_triangle, dvec3 on_axis)
{
    s->first =
        (vrc_toi){t, {s->radius, on_triangle, d3_sub(d3_add_scaled(on_axis, s->motion, t), on_triangle)}};
    s->has_hit = true;
}

/* The capsule starts separated, so a negative t is rounding error and is clamped to 0. */
static bool is_earliest(const sweep *s, double *t)
{
    *t = double_max(*t, 0);
    return s->has_hit ? *t < s->first.t : *t <= s->first.t;
}

static void sweep_end_vs_corner(sweep *s, dvec3 end, dvec3 corner)
{
    const dvec3 offset = d3_sub(corner, end), moment = d3_cross(offset, s->motion);
    const double speed_squared = d3_dot(s->motion, s->motion), ahead = d3_dot(offset, s->motion);
    const double discriminant = s->radius * s->radius * speed_squared - d3_dot(moment, moment);
    if (discriminant < 0 || ahead <= 0) return;
    double t = (ahead - sqrt(discriminant)) / speed_squared;
    if (is_earliest(s, &t)) record_hit(s, t, corner, end);
}

/* Casts a ray from the origin along `motion` at the uncapped cylinder around the segment from `start` along
 * `line`. Writes the hit's t, and its fraction along the segment. */
static bool cast_at_cylinder(const sweep *s, dvec3 motion, dvec3 start, dvec3 line, double *t,
                             double *fraction)
{
    const dvec3 across = d3_cross(motion, line);
    const double speed_squared = d3_dot(across, across), moment = d3_dot(start, across);
    const double discriminant = s->radius * s->radius * speed_squared - moment * moment;
    if (discriminant < 0) return false;
    const double ahead = d3_dot(d3_cross(start, line), across), length_squared = d3_dot(line, line);
    if (ahead <= 0) return false;
    *t = (ahead - sqrt(discriminant * length_squared)) / speed_squared;
    if (!is_earliest(s, t)) return false;
    *fraction = d3_dot(d3_sub(d3_scale(motion, *t), start), line) / length_squared;
    return *fraction >= 0 && *fraction <= 1;
}

static void sweep_end_vs_edge(sweep *s, dvec3 end, dvec3 corner, dvec3 edge)
{
    double t, fraction;
    if (cast_at_cylinder(s, s->motion, d3_sub(corner, end), edge, &t, &fraction))
        record_hit(s, t, d3_add_scaled(corner, edge, fraction), end);
}

static void sweep_axis_vs_corner(sweep *s, dvec3 half, dvec3 corner)
{
    double t, fraction;
    if (cast_at_cylinder(s, d3_negate(s->motion), d3_negate(d3_add(half, corner)), d3_scale(half, 2), &t,
                         &fraction))
        record_hit(s, t, corner, d3_scale(half, 2 * fraction - 1));
}

static void sweep_axis_vs_edge(sweep *s, dvec3 half, dvec3 corner, dvec3 edge)
{
    /* For a nearly parallel edge, the cylinders cover the thin parallelogram. */
    const dvec3 across = d3_cross(edge, half);
    const double area = d3_dot(across, across);
    if (area <= 0x1p-60 * d3_dot(edge, edge) * d3_dot(half, half)) return;
    const double closing = d3_dot(across, s->motion), separation = d3_dot(across, corner);
    if (closing * separation <= 0) return;
    double t = (fabs(separation) - s->radius * sqrt(area)) / fabs(closing);
    if (!is_earliest(s, &t)) return;

    const dvec3 offset = d3_add_scaled(corner, s->motion, -t);
    const double on_edge = d3_dot(d3_cross(half, offset), across) / area;
    const double on_axis = d3_dot(d3_cross(edge, offset), across) / area;
    if (on_edge < 0 || on_edge > 1 || fabs(on_axis) > 1) return;
    record_hit(s, t, d3_add_scaled(corner, edge, on_edge), d3_scale(half, on_axis));
    s->first.closest.direction = separation > 0 ? d3_negate(across) : across;
}

/* Whether the capsule stays clear of the plane that holds an edge and the motion, and so of that edge and its
 * corners. The margin is far above the rounding error of this test and of those that it saves. */
static bool passes_edge(const sweep *s, dvec3 half, dvec3 corner, dvec3 edge, double size)
{
    const dvec3 normal = d3_cross(edge, s->motion);
    const double margin = 0x1p-16 * d3_max_abs(edge) * d3_max_abs(s->motion) * size;
    const double gap = fabs(d3_dot(normal, corner)) - fabs(d3_dot(normal, half)) - margin;
    return gap > 0 && gap * gap > s->radius * s->radius * d3_dot(normal, normal);
}

static void sweep_edges_and_corners(sweep *s, const vrc_dcapsule *capsule, const vrc_dtriangle *triangle)
{
    const double size = triangle->size + d3_max_abs(capsule->half) + s->radius;
    bool passes[3];
    for (int i = 0; i < 3; i++)
        passes[i] = passes_edge(s, capsule->half, triangle->corner[i], triangle->edge[i], size);
    for (int i = 0; i < 3; i++) {
        if (passes[i]) continue;
        const dvec3 half = capsule->half, corner = triangle->corner[i], edge = triangle->edge[i];
        const bool tests_corner = !passes[(i + 2) % 3];
        sweep_end_vs_edge(s, half, corner, edge);
        if (tests_corner) sweep_end_vs_corner(s, half, corner);
        if (!capsule->has_axis) continue;
        sweep_end_vs_edge(s, d3_negate(half), corner, edge);
        if (tests_corner) sweep_end_vs_corner(s, d3_negate(half), corner);
        sweep_axis_vs_edge(s, half, corner, edge);
        if (tests_corner) sweep_axis_vs_corner(s, half, corner);
    }
}

bool vrc_sweep_dtriangle(const vrc_dcapsule *capsule, dvec3 motion, const vrc_dtriangle *triangle,
                         double limit, vrc_toi *toi)
{
    const dvec3 facing =
        d3_dot(triangle->normal, motion) > 0 ? d3_negate(triangle->normal) : triangle->normal;
    const double closing = -d3_dot(facing, motion);
    if (closing > 0) {
        const dvec3 end = d3_dot(facing, capsule->half) > 0 ? d3_negate(capsule->half) : capsule->half;
        const double height = d3_dot(facing, d3_sub(end, triangle->corner[0]));
        const double t = double_max((height - capsule->radius) / closing, 0);
        const dvec3 end_at_impact = d3_add_scaled(end, motion, t);
        if (height > 0 && vrc_projects_into_dtriangle(triangle, end_at_impact)) {
            *toi = (vrc_toi){
                t, {capsule->radius, d3_add_scaled(end_at_impact, facing, -capsule->radius), facing}};
            return t <= limit;
        }
    }

    const double min_radius = MIN_RELATIVE_RADIUS * (triangle->size + d3_max_abs(capsule->half));
    sweep s = {.motion = motion, .radius = double_max(capsule->radius, min_radius), .first.t = limit};
    sweep_edges_and_corners(&s, capsule, triangle);
    *toi = s.first;
    /* A shape of zero radius gets the face normal at edges and corners too. */
    if (capsule->radius < min_radius && !capsule->has_axis && closing > 0) toi->closest.direction = facing;
    return s.has_hit;
}

bool vrc_sweep_round(const vrc_dcapsule *capsule, dvec3 motion, const vrc_round *round, double limit,
                     vrc_toi *toi)
{
    const dvec3 half = capsule->half, axis = d3_sub(round->b, round->a);
    const double size = double_max(d3_max_abs(round->a), d3_max_abs(round->b)) + d3_max_abs(half);
    sweep s = {.motion = motion,
               .radius = double_max(capsule->radius + round->radius, MIN_RELATIVE_RADIUS * size),
               .first.t = limit};
    const bool has_axis = d3_max_abs(axis) > 0;
    for (int i = 0; i <= capsule->has_axis; i++) {
        const dvec3 end = i ? d3_negate(half) : half;
        sweep_end_vs_corner(&s, end, round->a);
        if (!has_axis) continue;
        sweep_end_vs_corner(&s, end, round->b);
        sweep_end_vs_edge(&s, end, round->a, axis);
    }
    if (capsule->has_axis) sweep_axis_vs_corner(&s, half, round->a);
    if (capsule->has_axis && has_axis) {
        sweep_axis_vs_corner(&s, half, round->b);
        sweep_axis_vs_edge(&s, half, round->a, axis);
    }
    if (!s.has_hit) return false;
    const dvec3 normal = d3_unit_or(s.first.closest.direction, d3(0, 1, 0));
    *toi = (vrc_toi){s.first.t,
                     {capsule->radius, d3_add_scaled(s.first.closest.point, normal, round->radius), normal}};
    return true;
}

bool vrc_is_leaving(const vrc_closest_points *closest, dvec3 motion)
{
    /* A float motion along a surface can point into it by a millionth of its length. That is allowed while
     * the axis stays on its side. Distance to a triangle is convex along the motion, so it never falls faster
     * later. */
    const double max_approach = double_min(1e-6 * d3_length(motion), double_max(closest->distance, 0) / 2);
    return d3_dot(closest->direction, motion) >= -max_approach * d3_length(closest->direction);
}

double vrc_rest_tolerance(const vrc_dcapsule *capsule, double size)
{
    const double coordinates = d3_max_abs(capsule->center) + d3_max_abs(capsule->half) + capsule->radius;
    return double_min(2 * FLT_EPSILON * (coordinates + size), capsule->radius / 64);
}

bool vrc_slides_along_dtriangle(const vrc_dcapsule *capsule, dvec3 motion, const vrc_dtriangle *triangle)
{
    const double center_height = -d3_dot(triangle->normal, triangle->corner[0]);
    const vrc_closest_points plane = {
        .distance = fabs(center_height) - fabs(d3_dot(triangle->normal, capsule->half)),
        .direction = center_height < 0 ? d3_negate(triangle->normal) : triangle->normal};
    return plane.distance > 0 && fabs(plane.distance - capsule->radius) <= vrc_rest_tolerance(capsule, 0) &&
           vrc_is_leaving(&plane, motion);
}

bool vrc_is_behind_contact(const vrc_dcapsule *capsule, const vrc_closest_points *contact,
                           const vrc_dtriangle *triangle)
{
    /* The contact's normal comes from rounded corners too, so its error adds to that of the far corners. */
    const double tolerance = vrc_rest_tolerance(capsule, 4 * triangle->size);
    if (!(contact->distance > 2 * tolerance)) return false;
    const bool is_resting = contact->distance >= (1 - MAX_REST_DEPTH) * capsule->radius;
    const double limit = tolerance * d3_length(contact->direction);
    for (int i = 0; i < 3; i++) {
        const double height = d3_dot(contact->direction, d3_sub(triangle->corner[i], contact->point));
        if (!((is_resting ? height : fabs(height)) < limit)) return false;
    }
    return true;
}

float vrc_toi_fraction(const vrc_toi *toi)
{
    /* The tolerance keeps a t that differs from a float only by double rounding error. */
    const float t = (float)toi->t;
    return t > toi->t * (1 + 0x1p-48) ? nextafterf(t, 0) : t;
}

bool vrc_capsule_triangle_sweep(const vrc_capsule *capsule, vrc_vec3 motion, const vrc_triangle *triangle,
                                vrc_hit *hit)
{
    vrc_dcapsule dcapsule;
    vrc_dtriangle dtriangle;
    if (!vrc_make_dcapsule(capsule, &dcapsule) || !vrc_point_is_valid(motion) ||
        !vrc_dtriangle_from(triangle, dcapsule.center, &dtriangle))
        return false;
    vrc_toi toi = {0, vrc_dcapsule_closest_points(&dcapsule, &dtriangle)};
    if (!vrc_is_touching(&dcapsule, &toi.closest) &&
        !vrc_sweep_dtriangle(&dcapsule, d3_from(motion), &dtriangle, VRC_SWEEP_END, &toi))
        return false;
    if (hit) vrc_write_capsule_hit(&dcapsule, &dtriangle, &toi.closest, vrc_toi_fraction(&toi), hit);
    return true;
}

bool vrc_sphere_triangle_sweep(const vrc_sphere *sphere, vrc_vec3 motion, const vrc_triangle *triangle,
                               vrc_hit *hit)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_capsule_triangle_sweep(&capsule, motion, triangle, hit);
}
