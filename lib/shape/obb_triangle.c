/* OBB-triangle contact by the separating axis test (SAT), in box space. */
#include "math/affine.h"
#include "shape/triangle_ray.h"
#include "shape/valid.h"

/* Clipping by six planes adds at most six corners to a triangle. The rest allows for rounding. */
enum { MAX_CORNERS = 16 };

typedef struct polygon {
    dvec3 corner[MAX_CORNERS];
    int count;
} polygon;

/* The minimum translation so far that separates the box from the triangle. */
typedef struct penetration {
    dvec3 direction;
    double depth;
} penetration;

static const dvec3 box_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* False for a separating axis. `axis` may have any length. `best` may be NULL. */
static bool overlap_along(dvec3 axis, dvec3 half_size, const dvec3 corner[3], penetration *best)
{
    const double a = d3_dot(axis, corner[0]), b = d3_dot(axis, corner[1]), c = d3_dot(axis, corner[2]);
    const double box_radius = d3_dot(d3_abs(axis), half_size);
    const double forwards = box_radius + double_max(double_max(a, b), c);
    const double backwards = box_radius - double_min(double_min(a, b), c);
    if (forwards < 0 || backwards < 0) return false;
    if (!best) return true;

    const double length = d3_length(axis), depth = double_min(forwards, backwards);
    if (length > 0 && depth < best->depth * length)
        *best = (penetration){d3_scale(axis, (forwards <= backwards ? 1 : -1) / length), depth / length};
    return true;
}

/* The triangle's normal is tested first, so that it wins a tie. */
static bool overlap(dvec3 half_size, const dvec3 corner[3], dvec3 normal, penetration *best)
{
    if (!overlap_along(normal, half_size, corner, best)) return false;
    for (int i = 0; i < 3; i++)
        if (!overlap_along(box_axes[i], half_size, corner, best)) return false;
    for (int i = 0; i < 3; i++) {
        const dvec3 edge = d3_sub(corner[(i + 1) % 3], corner[i]);
        for (int j = 0; j < 3; j++)
            if (!overlap_along(d3_cross(box_axes[j], edge), half_size, corner, best)) return false;
    }
    return true;
}

/* Keeps the part with dot(normal, p) <= limit, or the nearest corner if rounding would leave nothing. */
static void clip(polygon *shape, dvec3 normal, double limit)
{
    const polygon whole = *shape;
    dvec3 nearest = whole.corner[0];
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= MAX_CORNERS; i++) {
        const dvec3 p = whole.corner[i], q = whole.corner[(i + 1) % whole.count];
        const double p_out = d3_dot(normal, p) - limit, q_out = d3_dot(normal, q) - limit;
        if (d3_dot(normal, p) < d3_dot(normal, nearest)) nearest = p;
        if (p_out <= 0) shape->corner[shape->count++] = p;
        if (p_out * q_out < 0)
            shape->corner[shape->count++] = d3_add_scaled(p, d3_sub(q, p), p_out / (p_out - q_out));
    }
    if (shape->count == 0) shape->corner[shape->count++] = nearest;
}

/* Clips the triangle to the box, and averages the corners that are farthest along `direction`. */
static dvec3 deepest_point(dvec3 half_size, const dvec3 corner[3], dvec3 direction)
{
    /* Far above the rounding error of doubles, and far below that of the float inputs. */
    const double rounding_bound =
        0x1p-40 * (d3_length(corner[0]) + d3_length(corner[1]) + d3_length(corner[2]));
    polygon inside = {{corner[0], corner[1], corner[2]}, 3};
    for (int i = 0; i < 3; i++) {
        clip(&inside, box_axes[i], d3_dot(box_axes[i], half_size) + rounding_bound);
        clip(&inside, d3_negate(box_axes[i]), d3_dot(box_axes[i], half_size) + rounding_bound);
    }
    double farthest = -DBL_MAX;
    for (int i = 0; i < inside.count; i++)
        farthest = double_max(farthest, d3_dot(direction, inside.corner[i]));
    dvec3 sum = {0, 0, 0};
    double count = 0;
    for (int i = 0; i < inside.count; i++) {
        if (d3_dot(direction, inside.corner[i]) < farthest - rounding_bound) continue;
        sum = d3_add(sum, inside.corner[i]);
        count++;
    }
    return d3_scale(sum, 1 / count);
}

bool vrc_obb_triangle_contact(const vrc_obb *box, const vrc_triangle *triangle, vrc_contact *contact)
{
    if (!vrc_obb_is_valid(box) || !vrc_triangle_is_valid(triangle)) return false;
    affine frame = vrc_affine_from_quat(box->rotation);
    frame.origin = d3_from(box->center);
    const dvec3 half_size = d3_from(box->half_size), normal = vrc_area_normal(triangle);
    const dvec3 corner[3] = {affine_unrotate(&frame, d3_sub(d3_from(triangle->a), frame.origin)),
                             affine_unrotate(&frame, d3_sub(d3_from(triangle->b), frame.origin)),
                             affine_unrotate(&frame, d3_sub(d3_from(triangle->c), frame.origin))};
    const dvec3 local_normal = affine_unrotate(&frame, normal);
    penetration best = {.depth = INFINITY};
    if (!overlap(half_size, corner, local_normal, contact ? &best : NULL)) return false;
    if (!contact) return true;

    const dvec3 direction = affine_direction(&frame, best.direction);
    const dvec3 face_normal = d3_dot(local_normal, corner[0]) <= 0 ? normal : d3_negate(normal);
    *contact = (vrc_contact){
        .depth = (float)best.depth,
        .position = d3_round(affine_point(&frame, deepest_point(half_size, corner, best.direction))),
        .normal = d3_round(direction),
        .face_normal = d3_round(d3_unit_or(face_normal, direction))};
    return true;
}
