#include "shape/distance.h"

#include <vrcollide/triangle.h>

/* A distance below this fraction of the coordinates is a few hundred roundings, and has no direction. */
#define NOISE 0x1p-44

static double squared(dvec3 a) { return d3_dot(a, a); }

void vrc_make_dtriangle(dvec3 a, dvec3 b, dvec3 c, bool is_mirrored, vrc_dtriangle *face)
{
    const dvec3 ab = d3_sub(b, a), bc = d3_sub(c, b), ca = d3_sub(a, c), normal = d3_cross(ab, bc);
    const double longest = double_max(double_max(squared(ab), squared(bc)), squared(ca));
    /* Narrower than 2^-30 of its length, a triangle is its edges: its normal would be mostly rounding. */
    const bool has_area = squared(normal) > 0x1p-60 * longest * longest;
    *face = (vrc_dtriangle){
        {a, b, c}, {ab, bc, ca}, has_area ? d3_scale(normal, 1 / d3_length(normal)) : d3(0, 0, 0),
        has_area,  is_mirrored,  double_max(double_max(d3_max_abs(a), d3_max_abs(b)), d3_max_abs(c))};
}

bool vrc_dtriangle_from(const vrc_triangle *triangle, dvec3 center, vrc_dtriangle *face)
{
    if (!vrc_triangle_is_valid(triangle)) return false;
    vrc_make_dtriangle(d3_sub(d3_from(triangle->a), center), d3_sub(d3_from(triangle->b), center),
                       d3_sub(d3_from(triangle->c), center), false, face);
    return true;
}

/* How far inside an edge a point lies, times the edge's length. */
static double inside_edge(const vrc_dtriangle *face, int i, dvec3 point)
{
    return d3_dot(d3_cross(face->edge[i], d3_sub(point, face->corner[i])), face->normal);
}

bool vrc_dtriangle_covers(const vrc_dtriangle *face, dvec3 point)
{
    return double_min(double_min(inside_edge(face, 0, point), inside_edge(face, 1, point)),
                      inside_edge(face, 2, point)) >= 0;
}

/* The fraction of `along` that comes nearest to `offset`. */
static double nearest_fraction(dvec3 offset, dvec3 along)
{
    return double_clamp(d3_dot(offset, along) / (squared(along) + DBL_MIN), 0, 1);
}

dvec3 vrc_closest_on_segment(dvec3 point, dvec3 a, dvec3 b)
{
    const dvec3 along = d3_sub(b, a);
    return d3_add_scaled(a, along, nearest_fraction(d3_sub(point, a), along));
}

vrc_point_pair vrc_closest_on_segments(dvec3 a, dvec3 b, dvec3 c, dvec3 d)
{
    /* Start where the two lines are nearest. Projecting there and back then settles the clamped cases, and
     * mends the start where the lines are nearly parallel. */
    const dvec3 along = d3_sub(b, a), other = d3_sub(d, c), across = d3_cross(along, other);
    const dvec3 start = d3_add_scaled(a, along, nearest_fraction(d3_cross(d3_sub(c, a), other), across));
    const dvec3 second = vrc_closest_on_segment(start, c, d);
    return (vrc_point_pair){vrc_closest_on_segment(second, a, b), second};
}

static dvec3 front_of(const vrc_dtriangle *face)
{
    return face->is_mirrored ? d3_negate(face->normal) : face->normal;
}

/* From a point of the axis that the face covers, at a height along the normal. */
static vrc_closest_points touch_from_above(const vrc_dtriangle *face, dvec3 point, double height)
{
    return (vrc_closest_points){fabs(height), d3_add_scaled(point, face->normal, -height),
                                height < 0 ? d3_negate(face->normal) : face->normal};
}

static vrc_closest_points touch_edges(const vrc_dcapsule *pill, const vrc_dtriangle *face)
{
    vrc_closest_points best = {.distance = INFINITY};
    for (int i = 0; i < 3; i++) {
        const dvec3 from = face->corner[i], to = face->corner[(i + 1) % 3];
        const vrc_point_pair pair =
            pill->has_axis ? vrc_closest_on_segments(d3_negate(pill->half), pill->half, from, to)
                           : (vrc_point_pair){{0, 0, 0}, vrc_closest_on_segment(d3(0, 0, 0), from, to)};
        const dvec3 away = d3_sub(pair.first, pair.second);
        if (squared(away) < best.distance) best = (vrc_closest_points){squared(away), pair.second, away};
    }
    best.distance = sqrt(best.distance);
    return best;
}

/* The nearest points are an end of the axis and the face below it, or lie on an edge, or are one point. */
static vrc_closest_points touch_anywhere(const vrc_dcapsule *pill, const vrc_dtriangle *face)
{
    if (!face->has_area) return touch_edges(pill, face);
    const double middle = -d3_dot(face->normal, face->corner[0]), rise = d3_dot(face->normal, pill->half);
    const bool is_above = middle != 0 ? middle > 0 : !face->is_mirrored;
    const double side = is_above ? 1 : -1, clearance = fabs(middle) - fabs(rise);
    if (clearance >= 0) {
        const dvec3 end = d3_scale(pill->half, side * rise > 0 ? -1 : 1);
        if (vrc_dtriangle_covers(face, end)) return touch_from_above(face, end, side * clearance);
    } else {
        /* The way out is along the normal. A shorter one sideways would lead into the next triangle. */
        const dvec3 crossing = d3_scale(pill->half, -middle / rise);
        if (vrc_dtriangle_covers(face, crossing))
            return (vrc_closest_points){clearance, crossing, d3_scale(face->normal, side)};
    }
    return touch_edges(pill, face);
}

/* The axis lies on the face or on its rim, so only the face can say which way is out. */
static vrc_closest_points touch_without_gap(const vrc_dcapsule *pill, const vrc_dtriangle *face, dvec3 point,
                                            double noise)
{
    if (!face->has_area) {
        const dvec3 line = squared(face->edge[0]) > 0 ? face->edge[0] : face->edge[1];
        const dvec3 across = d3_cross(line, pill->half);
        const dvec3 longer = squared(line) > squared(pill->half) ? line : pill->half;
        return (vrc_closest_points){0, point, squared(across) > 0 ? across : d3_perpendicular(longer)};
    }
    const dvec3 front = front_of(face);
    const double middle = -d3_dot(front, face->corner[0]);
    const double clearance = fabs(middle) - fabs(d3_dot(front, pill->half));
    return (vrc_closest_points){clearance < -noise ? clearance : 0, point,
                                middle < -noise ? d3_negate(front) : front};
}

vrc_closest_points vrc_dcapsule_closest_points(const vrc_dcapsule *pill, const vrc_dtriangle *face)
{
    const vrc_closest_points touch = touch_anywhere(pill, face);
    const double noise = NOISE * (face->size + d3_max_abs(pill->half));
    return fabs(touch.distance) > noise ? touch : touch_without_gap(pill, face, touch.point, noise);
}

/* The weights of the second and third corners in a point of the face. */
static void find_weights(const vrc_dtriangle *face, dvec3 point, float *u, float *v)
{
    double weight[3] = {0, 0, 0};
    if (face->has_area) {
        for (int i = 0; i < 3; i++) weight[(i + 2) % 3] = double_max(inside_edge(face, i, point), 0);
    } else {
        int i = squared(face->edge[1]) > squared(face->edge[0]);
        if (squared(face->edge[2]) > squared(face->edge[i])) i = 2;
        weight[(i + 1) % 3] = nearest_fraction(d3_sub(point, face->corner[i]), face->edge[i]);
        weight[i] = 1 - weight[(i + 1) % 3];
    }
    const double scale = 1 / (weight[0] + weight[1] + weight[2] + DBL_MIN);
    *u = (float)(weight[1] * scale);
    *v = (float)(weight[2] * scale);
}

static bool is_behind(const vrc_dtriangle *face, const vrc_closest_points *touch)
{
    return d3_dot(touch->direction, front_of(face)) < 0;
}

void vrc_write_contact(const vrc_dcapsule *pill, const vrc_dtriangle *face, const vrc_closest_points *touch,
                       vrc_contact *contact)
{
    const dvec3 normal = d3_unit_or(touch->direction, d3(0, 1, 0));
    const dvec3 face_normal = d3_scale(front_of(face), is_behind(face, touch) ? -1 : 1);
    *contact = (vrc_contact){.depth = (float)double_max(pill->radius - touch->distance, 0),
                             .position = d3_round(d3_add(pill->center, touch->point)),
                             .normal = d3_round(normal),
                             .face_normal = d3_round(face->has_area ? face_normal : normal)};
}

void vrc_write_capsule_hit(const vrc_dcapsule *pill, const vrc_dtriangle *face,
                           const vrc_closest_points *touch, float t, vrc_hit *hit)
{
    vrc_contact contact;
    vrc_write_contact(pill, face, touch, &contact);
    *hit = (vrc_hit){.t = t,
                     .position = contact.position,
                     .normal = contact.normal,
                     .face_normal = contact.face_normal,
                     .back_face = is_behind(face, touch)};
    find_weights(face, touch->point, &hit->u, &hit->v);
}

bool vrc_capsule_triangle_contact(const vrc_capsule *capsule, const vrc_triangle *triangle,
                                  vrc_contact *contact)
{
    vrc_dcapsule pill;
    vrc_dtriangle face;
    if (!vrc_make_dcapsule(capsule, &pill) || !vrc_dtriangle_from(triangle, pill.center, &face)) return false;
    const vrc_closest_points touch = vrc_dcapsule_closest_points(&pill, &face);
    if (!vrc_is_touching(&pill, &touch)) return false;
    if (contact) vrc_write_contact(&pill, &face, &touch, contact);
    return true;
}

bool vrc_sphere_triangle_contact(const vrc_sphere *sphere, const vrc_triangle *triangle, vrc_contact *contact)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return vrc_capsule_triangle_contact(&capsule, triangle, contact);
}
