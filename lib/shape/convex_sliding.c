#include "shape/convex_sliding.h"

/* As for a capsule, but as fractions of the reach: the deepest penetration at which a shape rests on a
 * surface, and the most that counts as rounding error. */
#define MAX_REST_DEPTH (1.0 / 16)
#define MAX_ROUNDING (1.0 / 64)

vrc_overlap vrc_overlap_of(const vrc_dconvex *shape, const vrc_obstacle *obstacle,
                           const vrc_closest_points *closest)
{
    const dvec3 normal = d3_unit_or(closest->direction, d3(0, 1, 0));
    return (vrc_overlap){normal, (double)shape->radius + obstacle->radius - closest->distance,
                         vrc_dconvex_reach(shape, normal)};
}

bool vrc_is_resting(const vrc_overlap *overlap) { return overlap->depth <= MAX_REST_DEPTH * overlap->reach; }

double vrc_convex_rounding(const vrc_dconvex *shape, double size)
{
    return 2 * FLT_EPSILON * (d3_max_abs(shape->capsule.center) + shape->hull.size + shape->radius + size);
}

/* It is negative for a shape that is flat along the normal, which therefore slides over nothing. */
static double rest_tolerance(const vrc_dconvex *shape, const vrc_overlap *overlap, double size)
{
    const double rounding = vrc_convex_rounding(shape, size);
    return double_min(rounding, MAX_ROUNDING * overlap->reach) - 0x1p-16 * rounding;
}

/* The motion, and the shape's size beyond it. A short motion into a surface then does not look like a graze.
 */
static dvec3 extended(const vrc_dconvex *shape, dvec3 motion)
{
    return d3_add_scaled(motion, d3_unit_or(motion, motion), shape->hull.size + shape->radius);
}

/* The triangle's normal on the side of the shape's centre. */
static dvec3 facing_normal(const vrc_dtriangle *triangle)
{
    return d3_dot(triangle->normal, triangle->corner[0]) > 0 ? d3_negate(triangle->normal) : triangle->normal;
}

bool vrc_convex_is_leaving(const vrc_dconvex *shape, dvec3 motion, const vrc_dtriangle *triangle,
                           vrc_closest_points *closest)
{
    /* The centre takes the place of a capsule's axis. */
    const dvec3 normal = d3_unit_or(closest->direction, d3(0, 1, 0));
    const vrc_closest_points center = {.distance = closest->distance +
                                                   vrc_dhull_extent(&shape->hull, d3_negate(normal)),
                                       .direction = normal};
    if (!vrc_is_leaving(&center, motion)) return false;
    if (closest->distance > 0) return true;

    /* A rod that is stuck in a seam has a shortest way out of each triangle that is sideways. */
    const dvec3 facing = facing_normal(triangle);
    const vrc_dcapsule point = {.has_axis = false};
    vrc_toi toi;
    if (!(d3_dot(facing, motion) < 0 && d3_dot(facing, triangle->corner[0]) < 0) ||
        !vrc_sweep_dtriangle(&point, extended(shape, motion), triangle, VRC_SWEEP_END, &toi))
        return true;
    closest->direction = facing;
    return false;
}

bool vrc_convex_is_behind(const vrc_dconvex *shape, const vrc_overlap *support, const vrc_obstacle *obstacle)
{
    /* The normal comes from rounded corners too, so its error adds to that of the far corners. */
    const double tolerance = rest_tolerance(shape, support, 4 * obstacle->triangle.size),
                 center_height = support->reach - support->depth;
    if (!(tolerance > 0 && center_height > 2 * tolerance)) return false;
    for (int i = 0; i < 3; i++) {
        const double height =
            d3_dot(support->normal, obstacle->triangle.corner[i]) + obstacle->radius + center_height;
        if (!((vrc_is_resting(support) ? height : fabs(height)) < tolerance)) return false;
    }
    return true;
}

vrc_overlap vrc_swept_overlap(const vrc_dconvex *shape, dvec3 motion, const vrc_obstacle *obstacle)
{
    const dvec3 backwards = d3_negate(extended(shape, motion));
    vrc_dhull swept;
    vrc_dhull_of_triangle(&obstacle->triangle, &swept);
    swept.extrusion = &backwards;
    swept.size += d3_max_abs(backwards);
    /* The reach is below twice the size, in any direction. */
    const double max_depth = (MAX_REST_DEPTH + MAX_ROUNDING) * (2 * shape->hull.size + shape->radius);
    const vrc_closest_points closest = vrc_dhull_separation(&shape->hull, &swept, max_depth - shape->radius);
    return vrc_overlap_of(shape, obstacle, &closest);
}

bool vrc_convex_grazes(const vrc_dconvex *shape, const vrc_overlap *swept, const vrc_overlap *support,
                       const vrc_obstacle *obstacle)
{
    if (support && !(vrc_is_resting(support) && vrc_is_same_surface(support->normal, swept->normal)))
        return false;
    const double tolerance = rest_tolerance(shape, swept, obstacle->triangle.size);
    return tolerance > 0 && swept->depth < (support ? support->depth : 0) + tolerance &&
           swept->depth < swept->reach / 2;
}

bool vrc_touches_only_rim(const vrc_dhull *hull, const vrc_dhull *obstacle, dvec3 normal)
{
    const dvec3 inwards = d3_negate(d3_unit_or(normal, d3(0, 1, 0)));
    const affine shrink_and_press = {
        {0.99, 0, 0}, {0, 0.99, 0}, {0, 0, 0.99}, d3_scale(inwards, 0.02 * vrc_dhull_extent(hull, inwards))};
    vrc_dhull pressed = *hull;
    pressed.map = affine_then(&hull->map, &shrink_and_press);
    return !vrc_dhulls_are_within(&pressed, obstacle, 0);
}
