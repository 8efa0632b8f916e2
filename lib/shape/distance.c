#include "shape/distance.h"

#include <vrcollide/triangle.h>

/* A distance below this fraction of the coordinates is a few hundred rounding errors, so its direction is
 * meaningless. */
#define RELATIVE_ROUNDING_BOUND 0x1p-44

static double length_squared(dvec3 a) { return d3_dot(a, a); }

void vrc_make_dtriangle(dvec3 a, dvec3 b, dvec3 c, bool is_mirrored, vrc_dtriangle *triangle)
{
    const dvec3 ab = d3_sub(b, a), bc = d3_sub(c, b), ca = d3_sub(a, c), normal = d3_cross(ab, bc);
    const double longest = double_max(double_max(length_squared(ab), length_squared(bc)), length_squared(ca));
    /* A triangle narrower than 2^-30 of its length is degenerate: its normal would be mostly rounding error,
     * so only its edges are tested. */
    const bool has_area = length_squared(normal) > 0x1p-60 * longest * longest;
    *triangle = (vrc_dtriangle){
        {a, b, c}, {ab, bc, ca}, has_area ? d3_scale(normal, 1 / d3_length(normal)) : d3(0, 0, 0),
        has_area,  is_mirrored,  double_max(double_max(d3_max_abs(a), d3_max_abs(b)), d3_max_abs(c))};
}

bool vrc_dtriangle_from(const vrc_triangle *triangle, dvec3 center, vrc_dtriangle *dtriangle)
{
    if (!vrc_triangle_is_valid(triangle)) return false;
    vrc_make_dtriangle(d3_sub(d3_from(triangle->a), center), d3_sub(d3_from(triangle->b), center),
                       d3_sub(d3_from(triangle->c), center), false, dtriangle);
    return true;
}

/* The edge function: a point's signed distance inside edge i, times the edge's length. */
static double edge_function(const vrc_dtriangle *triangle, int i, dvec3 point)
{
    return d3_dot(d3_cross(triangle->edge[i], d3_sub(point, triangle->corner[i])), triangle->normal);
}

bool vrc_projects_into_dtriangle(const vrc_dtriangle *triangle, dvec3 point)
{
    return double_min(double_min(edge_function(triangle, 0, point), edge_function(triangle, 1, point)),
                      edge_function(triangle, 2, point)) >= 0;
}

/* The fraction of `along` that comes nearest to `offset`. */
static double closest_fraction(dvec3 offset, dvec3 along)
{
    return double_clamp(d3_dot(offset, along) / (length_squared(along) + DBL_MIN), 0, 1);
}

dvec3 vrc_closest_on_segment(dvec3 point, dvec3 a, dvec3 b)
{
    const dvec3 along = d3_sub(b, a);
    return d3_add_scaled(a, along, closest_fraction(d3_sub(point, a), along));
}

vrc_point_pair vrc_closest_on_segments(dvec3 a, dvec3 b, dvec3 c, dvec3 d)
{
    /* Start at the closest point of the two infinite lines. Projecting onto the second segment and back
     * handles the clamped cases, and corrects the start for nearly parallel lines. */
    const dvec3 along = d3_sub(b, a), other = d3_sub(d, c), across = d3_cross(along, other);
    const dvec3 start = d3_add_scaled(a, along, closest_fraction(d3_cross(d3_sub(c, a), other), across));
    const dvec3 second = vrc_closest_on_segment(start, c, d);
    return (vrc_point_pair){vrc_closest_on_segment(second, a, b), second};
}

static dvec3 front_of(const vrc_dtriangle *triangle)
{
    return triangle->is_mirrored ? d3_negate(triangle->normal) : triangle->normal;
}

/* For a point of the axis that projects into the triangle, at a signed height along the normal. */
static vrc_closest_points closest_on_interior(const vrc_dtriangle *triangle, dvec3 point, double height)
{
    return (vrc_closest_points){fabs(height), d3_add_scaled(point, triangle->normal, -height),
                                height < 0 ? d3_negate(triangle->normal) : triangle->normal};
}

static vrc_closest_points closest_on_edges(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle)
{
    vrc_closest_points best = {.distance = INFINITY};
    for (int i = 0; i < 3; i++) {
        const dvec3 from = triangle->corner[i], to = triangle->corner[(i + 1) % 3];
        const vrc_point_pair pair =
            capsule->has_axis ? vrc_closest_on_segments(d3_negate(capsule->half), capsule->half, from, to)
                              : (vrc_point_pair){{0, 0, 0}, vrc_closest_on_segment(d3(0, 0, 0), from, to)};
        const dvec3 delta = d3_sub(pair.first, pair.second);
        if (length_squared(delta) < best.distance)
            best = (vrc_closest_points){length_squared(delta), pair.second, delta};
    }
    best.distance = sqrt(best.distance);
    return best;
}

/* There are three cases: an end of the axis is closest to the interior, the axis crosses the interior, or the
 * closest point is on an edge. */
static vrc_closest_points closest_on_triangle(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle)
{
    if (!triangle->has_area) return closest_on_edges(capsule, triangle);
    const double center_height = -d3_dot(triangle->normal, triangle->corner[0]),
                 half_height = d3_dot(triangle->normal, capsule->half);
    const bool is_above = center_height != 0 ? center_height > 0 : !triangle->is_mirrored;
    const double side = is_above ? 1 : -1, separation = fabs(center_height) - fabs(half_height);
    if (separation >= 0) {
        const dvec3 end = d3_scale(capsule->half, side * half_height > 0 ? -1 : 1);
        if (vrc_projects_into_dtriangle(triangle, end))
            return closest_on_interior(triangle, end, side * separation);
    } else {
        /* Separate along the normal. A shorter move sideways would enter a neighbouring triangle. */
        const dvec3 intersection = d3_scale(capsule->half, -center_height / half_height);
        if (vrc_projects_into_dtriangle(triangle, intersection))
            return (vrc_closest_points){separation, intersection, d3_scale(triangle->normal, side)};
    }
    return closest_on_edges(capsule, triangle);
}

/* The axis touches the interior or an edge, so the direction must come from the triangle's normal. */
static vrc_closest_points closest_at_zero_distance(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle,
                                                   dvec3 point, double rounding_bound)
{
    if (!triangle->has_area) {
        const dvec3 line = length_squared(triangle->edge[0]) > 0 ? triangle->edge[0] : triangle->edge[1];
        const dvec3 across = d3_cross(line, capsule->half);
        const dvec3 longer = length_squared(line) > length_squared(capsule->half) ? line : capsule->half;
        return (vrc_closest_points){0, point, length_squared(across) > 0 ? across : d3_perpendicular(longer)};
    }
    const dvec3 front = front_of(triangle);
    const double center_height = -d3_dot(front, triangle->corner[0]);
    const double separation = fabs(center_height) - fabs(d3_dot(front, capsule->half));
    return (vrc_closest_points){separation < -rounding_bound ? separation : 0, point,
                                center_height < -rounding_bound ? d3_negate(front) : front};
}

vrc_closest_points vrc_dcapsule_closest_points(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle)
{
    const vrc_closest_points closest = closest_on_triangle(capsule, triangle);
    const double rounding_bound = RELATIVE_ROUNDING_BOUND * (triangle->size + d3_max_abs(capsule->half));
    return fabs(closest.distance) > rounding_bound
               ? closest
               : closest_at_zero_distance(capsule, triangle, closest.point, rounding_bound);
}

/* The barycentric coordinates of a point of the triangle: the weights of corners 1 and 2. */
static void find_barycentrics(const vrc_dtriangle *triangle, dvec3 point, float *u, float *v)
{
    double weight[3] = {0, 0, 0};
    if (triangle->has_area) {
        for (int i = 0; i < 3; i++) weight[(i + 2) % 3] = double_max(edge_function(triangle, i, point), 0);
    } else {
        int i = length_squared(triangle->edge[1]) > length_squared(triangle->edge[0]);
        if (length_squared(triangle->edge[2]) > length_squared(triangle->edge[i])) i = 2;
        weight[(i + 1) % 3] = closest_fraction(d3_sub(point, triangle->corner[i]), triangle->edge[i]);
        weight[i] = 1 - weight[(i + 1) % 3];
    }
    const double scale = 1 / (weight[0] + weight[1] + weight[2] + DBL_MIN);
    *u = (float)(weight[1] * scale);
    *v = (float)(weight[2] * scale);
}

static bool is_behind(const vrc_dtriangle *triangle, const vrc_closest_points *closest)
{
    return d3_dot(closest->direction, front_of(triangle)) < 0;
}

void vrc_write_contact(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle,
                       const vrc_closest_points *closest, vrc_contact *contact)
{
    const dvec3 normal = d3_unit_or(closest->direction, d3(0, 1, 0));
    const dvec3 face_normal = d3_scale(front_of(triangle), is_behind(triangle, closest) ? -1 : 1);
    *contact = (vrc_contact){.depth = (float)double_max(capsule->radius - closest->distance, 0),
                             .position = d3_round(d3_add(capsule->center, closest->point)),
                             .normal = d3_round(normal),
                             .face_normal = d3_round(triangle->has_area ? face_normal : normal)};
}

void vrc_write_capsule_hit(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle,
                           const vrc_closest_points *closest, float t, vrc_hit *hit)
{
    vrc_contact contact;
    vrc_write_contact(capsule, triangle, closest, &contact);
    *hit = (vrc_hit){.t = t,
                     .position = contact.position,
                     .normal = contact.normal,
                     .face_normal = contact.face_normal,
                     .back_face = is_behind(triangle, closest)};
    find_barycentrics(triangle, closest->point, &hit->u, &hit->v);
}

bool vrc_capsule_triangle_contact(const vrc_capsule *capsule, const vrc_triangle *triangle,
                                  vrc_contact *contact)
{
    vrc_dcapsule dcapsule;
    vrc_dtriangle dtriangle;
    if (!vrc_make_dcapsule(capsule, &dcapsule) || !vrc_dtriangle_from(triangle, dcapsule.center, &dtriangle))
        return false;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&dcapsule, &dtriangle);
    if (!vrc_is_touching(&dcapsule, &closest)) return false;
    if (contact) vrc_write_contact(&dcapsule, &dtriangle, &closest, contact);
    return true;
}

bool vrc_sphere_triangle_contact(const vrc_sphere *sphere, const vrc_triangle *triangle, vrc_contact *contact)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_capsule_triangle_contact(&capsule, triangle, contact);
}

vrc_vec3 vrc_segment_closest_point(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point)
{
    if (!v3_is_finite(a) || !v3_is_finite(b) || !v3_is_finite(point)) return v3(NAN, NAN, NAN);
    return d3_round(vrc_closest_on_segment(d3_from(point), d3_from(a), d3_from(b)));
}

bool vrc_triangle_closest_point(const vrc_triangle *triangle, vrc_vec3 point, vrc_hit *hit)
{
    const vrc_capsule point_capsule = {point, point, 0};
    vrc_dcapsule capsule;
    vrc_dtriangle dtriangle;
    if (!vrc_make_dcapsule(&point_capsule, &capsule) ||
        !vrc_dtriangle_from(triangle, capsule.center, &dtriangle))
        return false;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&capsule, &dtriangle);
    if (hit) vrc_write_capsule_hit(&capsule, &dtriangle, &closest, (float)closest.distance, hit);
    return true;
}
