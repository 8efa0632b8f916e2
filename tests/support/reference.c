#include "support/reference.h"

dvec3 reference_min(dvec3 a, dvec3 b)
{
    return d3(double_min(a.x, b.x), double_min(a.y, b.y), double_min(a.z, b.z));
}
dvec3 reference_max(dvec3 a, dvec3 b)
{
    return d3(double_max(a.x, b.x), double_max(a.y, b.y), double_max(a.z, b.z));
}

dvec3 reference_transform(const vrc_mat4 *transform, dvec3 point)
{
    if (!transform) return point;
    const float *m = transform->m;
    dvec3 sum = d3(m[12], m[13], m[14]);
    sum = d3_add_scaled(sum, d3(m[0], m[1], m[2]), point.x);
    sum = d3_add_scaled(sum, d3(m[4], m[5], m[6]), point.y);
    return d3_add_scaled(sum, d3(m[8], m[9], m[10]), point.z);
}

dtriangle reference_triangle(const vrc_mat4 *transform, const vrc_triangle *triangle)
{
    return (dtriangle){{reference_transform(transform, d3_from(triangle->a)),
                        reference_transform(transform, d3_from(triangle->b)),
                        reference_transform(transform, d3_from(triangle->c))}};
}

dvec3 reference_normal(const dtriangle *triangle)
{
    const dvec3 *p = triangle->corner;
    return d3_cross(d3_sub(p[1], p[0]), d3_sub(p[2], p[0]));
}

double reference_point_to_segment(dvec3 point, dvec3 a, dvec3 b)
{
    const dvec3 along = d3_sub(b, a), offset = d3_sub(point, a);
    const double square = d3_dot(along, along);
    const double t = square > 0 ? double_clamp(d3_dot(offset, along) / square, 0, 1) : 0;
    return d3_length(d3_add_scaled(offset, along, -t));
}

double reference_segment_to_segment(dvec3 a, dvec3 b, dvec3 c, dvec3 d)
{
    double least = double_min(reference_point_to_segment(a, c, d), reference_point_to_segment(b, c, d));
    least = double_min(least,
                       double_min(reference_point_to_segment(c, a, b), reference_point_to_segment(d, a, b)));

    /* Unless an end is nearest, the first segment is nearest where it meets the plane that holds the
     * second and their common perpendicular. */
    const dvec3 along = d3_sub(b, a), other = d3_sub(d, c);
    const dvec3 across = d3_cross(other, d3_cross(along, other));
    const double approach = d3_dot(along, across);
    if (approach == 0) return least;
    const double t = double_clamp(d3_dot(d3_sub(c, a), across) / approach, 0, 1);
    return double_min(least, reference_point_to_segment(d3_add_scaled(a, along, t), c, d));
}

/* Whether a point is strictly inside the prism that the triangle casts along its normal. */
static bool is_over(dvec3 point, const dtriangle *triangle, dvec3 normal)
{
    for (int i = 0; i < 3; i++) {
        const dvec3 from = triangle->corner[i], to = triangle->corner[(i + 1) % 3];
        if (!(d3_dot(d3_cross(d3_sub(to, from), d3_sub(point, from)), normal) > 0)) return false;
    }
    return true;
}

static dvec3 unit_normal(const dtriangle *triangle)
{
    return d3_unit_or(reference_normal(triangle), d3(0, 0, 0));
}

double reference_point_to_triangle(dvec3 point, const dtriangle *triangle)
{
    const dvec3 normal = unit_normal(triangle), *p = triangle->corner;
    if (is_over(point, triangle, normal)) return fabs(d3_dot(d3_sub(point, p[0]), normal));
    double least = INFINITY;
    for (int i = 0; i < 3; i++)
        least = double_min(least, reference_point_to_segment(point, p[i], p[(i + 1) % 3]));
    return least;
}

static bool pierces(dvec3 a, dvec3 b, const dtriangle *triangle, double margin)
{
    const dvec3 normal = unit_normal(triangle);
    const double height_a = d3_dot(d3_sub(a, triangle->corner[0]), normal);
    const double height_b = d3_dot(d3_sub(b, triangle->corner[0]), normal);
    if (!(double_min(height_a, height_b) < -margin && double_max(height_a, height_b) > margin)) return false;
    return is_over(d3_add_scaled(a, d3_sub(b, a), height_a / (height_a - height_b)), triangle, normal);
}

static double segment_to_edges(dvec3 a, dvec3 b, const dtriangle *triangle)
{
    const dvec3 *p = triangle->corner;
    double least = INFINITY;
    for (int i = 0; i < 3; i++)
        least = double_min(least, reference_segment_to_segment(a, b, p[i], p[(i + 1) % 3]));
    return least;
}

bool reference_crosses(dvec3 a, dvec3 b, const dtriangle *triangle, double margin)
{
    return pierces(a, b, triangle, margin) && segment_to_edges(a, b, triangle) > margin;
}

double reference_segment_to_triangle(dvec3 a, dvec3 b, const dtriangle *triangle)
{
    if (pierces(a, b, triangle, 0)) return 0;
    const double ends =
        double_min(reference_point_to_triangle(a, triangle), reference_point_to_triangle(b, triangle));
    return double_min(ends, segment_to_edges(a, b, triangle));
}

double reference_triangle_to_triangle(const dtriangle *first, const dtriangle *second)
{
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        least =
            double_min(least, reference_segment_to_triangle(first->corner[i], first->corner[next], second));
        least =
            double_min(least, reference_segment_to_triangle(second->corner[i], second->corner[next], first));
    }
    return least;
}

double reference_sweep_to_triangle(dvec3 a, dvec3 b, dvec3 motion, const dtriangle *triangle)
{
    const dvec3 moved_a = d3_add(a, motion), moved_b = d3_add(b, motion);
    const dtriangle halves[2] = {{{a, b, moved_b}}, {{a, moved_b, moved_a}}};
    return double_min(reference_triangle_to_triangle(&halves[0], triangle),
                      reference_triangle_to_triangle(&halves[1], triangle));
}

/* A triangle, with room for what six cuts and their rounding add. */
typedef struct polygon {
    dvec3 corner[32];
    int count;
} polygon;

/* The part where dot(normal, point) <= limit. */
static polygon clip(const polygon *whole, dvec3 normal, double limit)
{
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count; i++) {
        const dvec3 from = whole->corner[i], to = whole->corner[(i + 1) % whole->count];
        const double over_from = d3_dot(normal, from) - limit, over_to = d3_dot(normal, to) - limit;
        if (over_from <= 0) kept.corner[kept.count++] = from;
        if ((over_from <= 0) != (over_to <= 0))
            kept.corner[kept.count++] =
                d3_add_scaled(from, d3_sub(to, from), over_from / (over_from - over_to));
    }
    return kept;
}

static dvec3 rotate(vrc_quat q, dvec3 v)
{
    const dvec3 axis = d3(q.x, q.y, q.z);
    const double square = d3_dot(axis, axis) + (double)q.w * q.w;
    return square > 0 ? d3_add_scaled(v, d3_cross(axis, d3_add_scaled(d3_cross(axis, v), v, q.w)), 2 / square)
                      : v;
}

bool reference_box_touches(const vrc_obb *box, double margin, const dtriangle *triangle)
{
    const double half[3] = {box->half_size.x, box->half_size.y, box->half_size.z};
    polygon left = {.count = 3};
    for (int i = 0; i < 3; i++) left.corner[i] = d3_sub(triangle->corner[i], d3_from(box->center));
    for (int i = 0; i < 3 && left.count > 0; i++) {
        const dvec3 axis = rotate(box->rotation, d3(i == 0, i == 1, i == 2));
        left = clip(&left, axis, half[i] + margin);
        left = clip(&left, d3_negate(axis), half[i] + margin);
    }
    return left.count > 0;
}
