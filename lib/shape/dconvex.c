#include "shape/dconvex.h"

static dvec3 d3_min(dvec3 a, dvec3 b)
{
    return d3(double_min(a.x, b.x), double_min(a.y, b.y), double_min(a.z, b.z));
}
static dvec3 d3_max(dvec3 a, dvec3 b)
{
    return d3(double_max(a.x, b.x), double_max(a.y, b.y), double_max(a.z, b.z));
}

/* The direction of the longest of a transformed box's three axes. */
static dvec3 longest_axis(const affine *map, dvec3 size)
{
    const dvec3 axes[3] = {d3_scale(map->x, size.x), d3_scale(map->y, size.y), d3_scale(map->z, size.z)};
    int longest = d3_dot(axes[1], axes[1]) > d3_dot(axes[0], axes[0]);
    if (d3_dot(axes[2], axes[2]) > d3_dot(axes[longest], axes[longest])) longest = 2;
    return d3_unit_or(axes[longest], d3(1, 0, 0));
}

/* Fits the AABB and the capsule to some points of the hull. */
static bool fit_bounds(vrc_dconvex *shape, const vrc_vec3 *points, uint32_t count, dvec3 center)
{
    const dvec3 axis =
        longest_axis(&shape->hull.map, d3_sub(shape->local_bounds.high, shape->local_bounds.low));
    daabb bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    double farthest = 0, longest = 0, widest = 0; /* All three are squared. */
    for (uint32_t i = 0; i < count; i++) {
        const dvec3 point = affine_point(&shape->hull.map, d3_from(points[i]));
        const double squared = d3_dot(point, point), along = d3_dot(point, axis);
        bounds = (daabb){d3_min(bounds.low, point), d3_max(bounds.high, point)};
        farthest = double_max(farthest, squared), longest = double_max(longest, along * along);
        widest = double_max(widest, squared - along * along);
    }
    shape->bounds = bounds;
    shape->hull.size = double_max(d3_max_abs(bounds.low), d3_max_abs(bounds.high));
    /* For a shape that is about as wide as long, a sphere is the smaller. The margin covers the cancellation
     * in `widest`, and the rounding to a float. */
    const bool has_axis = longest > 2 * widest;
    const double radius = sqrt(has_axis ? widest : farthest) + 0x1p-20 * shape->hull.size;
    shape->capsule = (vrc_dcapsule){.center = center,
                                    .half = d3_scale(axis, has_axis ? sqrt(longest) : 0),
                                    .radius = (float)radius,
                                    .has_axis = has_axis};
    return vrc_point_is_valid(d3_round(d3_add(center, bounds.low))) &&
           vrc_point_is_valid(d3_round(d3_add(center, bounds.high)));
}

bool vrc_make_dconvex(const vrc_vec3 *points, uint32_t count, float radius, const affine *map,
                      vrc_dconvex *shape)
{
    if (!points || !count || !vrc_size_is_valid(radius)) return false;
    dvec3 sum = d3(0, 0, 0);
    vrc_aabb local = aabb_empty();
    for (uint32_t i = 0; i < count; i++) {
        sum = d3_add(sum, d3_from(points[i]));
        local = aabb_union(local, (vrc_aabb){points[i], points[i]});
    }
    /* The mean is rounded to floats, so that a translation moves the points exactly. A NaN in any point, or a
     * value of the transform that is not finite, reaches the centre. */
    const dvec3 offset = affine_direction(map, d3_from(d3_round(d3_scale(sum, 1.0 / count))));
    const dvec3 center = d3_add(map->origin, offset);
    if (!d3_fits_float(center) || !(aabb_max_abs(local) <= VRC_MAX_COORDINATE)) return false;
    shape->hull =
        (vrc_dhull){.points = points, .count = count, .map = {map->x, map->y, map->z, d3_negate(offset)}};
    shape->radius = radius;
    shape->local_bounds = (daabb){d3_from(local.min), d3_from(local.max)};
    return fit_bounds(shape, points, count, center);
}

bool vrc_make_dconvex_box(const affine *map, vrc_dconvex *shape)
{
    static const vrc_vec3 corners[8] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                        {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    shape->hull = (vrc_dhull){.map = {map->x, map->y, map->z, {0, 0, 0}}};
    shape->radius = 0;
    shape->local_bounds = (daabb){{-1, -1, -1}, {1, 1, 1}};
    return fit_bounds(shape, corners, 8, map->origin);
}
