/* GJK, and the GJK raycast of van den Bergen, "Ray Casting against General Convex Objects with Application to
 * Continuous Collision Detection" (2004). A touches B when its displacement lies in the difference B - A. */
#include "shape/gjk.h"

#include "shape/penetration.h"

/* A pair of polytopes takes under 10 as a rule. */
enum { MAX_ITERATIONS = 96 };

vrc_dhull vrc_dhull_of_points(const vrc_vec3 *points, uint32_t count, const affine *map)
{
    vrc_dhull hull = {.points = points, .count = count, .map = *map};
    for (uint32_t i = 0; i < count; i++)
        hull.size = double_max(hull.size, d3_max_abs(affine_point(map, d3_from(points[i]))));
    return hull;
}

dvec3 vrc_dhull_support(const vrc_dhull *hull, dvec3 direction)
{
    if (hull->triangle) {
        const dvec3 *corner = hull->triangle->corner;
        const double a = d3_dot(corner[0], direction), b = d3_dot(corner[1], direction);
        const dvec3 point = corner[d3_dot(corner[2], direction) > double_max(a, b) ? 2 : b > a];
        return hull->extrusion && d3_dot(*hull->extrusion, direction) > 0 ? d3_add(point, *hull->extrusion)
                                                                          : point;
    }
    const dvec3 local = affine_unrotate(&hull->map, direction);
    if (hull->support) return affine_point(&hull->map, hull->support(hull, local));
    if (!hull->points)
        return affine_point(&hull->map, d3(copysign(1, local.x), copysign(1, local.y), copysign(1, local.z)));
    uint32_t farthest = 0;
    double extent = -INFINITY;
    for (uint32_t i = 0; i < hull->count; i++) {
        const double along = d3_dot(d3_from(hull->points[i]), local);
        farthest = along > extent ? i : farthest;
        extent = double_max(extent, along);
    }
    return affine_point(&hull->map, d3_from(hull->points[farthest]));
}

/* A good first guess at the direction from B to A. */
static dvec3 first_direction(const vrc_dhull *b)
{
    if (!b->triangle || !b->triangle->has_area) return d3(0, 1, 0);
    const dvec3 normal = b->triangle->normal;
    return vrc_dtriangle_is_back_facing(b->triangle) != b->triangle->is_mirrored ? d3_negate(normal) : normal;
}

static bool holds(const vrc_simplex *simplex, dvec3 point)
{
    for (unsigned i = 0; i < simplex->count; i++)
        if (d3_max_abs(d3_sub(simplex->vertices[i].point, point)) == 0) return true;
    return false;
}

/* Returns the shortest vector from the difference to the origin. It stops early once the distance is known to
 * be at most `near`, or above `far`, and the vector's length then shows which. */
static dvec3 run_gjk(const vrc_dhull *a, const vrc_dhull *b, double near, double far, vrc_simplex *simplex)
{
    const double tolerance = vrc_dhull_tolerance(a, b);
    dvec3 offset = first_direction(b);
    double distance = 1;
    simplex->count = 0;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const vrc_difference_point support = vrc_difference_support(a, b, offset);
        const double lower_bound = -d3_dot(offset, support.point) / distance;
        if (lower_bound > far + tolerance) return d3_scale(offset, lower_bound / distance);
        if (i > 0 && (distance - lower_bound <= tolerance / 16 || holds(simplex, support.point))) break;
        simplex->vertices[simplex->count++] = support;
        offset = vrc_simplex_reduce(simplex, d3(0, 0, 0));
        distance = d3_length(offset);
        if (distance <= double_max(near, tolerance)) break;
    }
    return offset;
}

bool vrc_dhulls_are_within(const vrc_dhull *a, const vrc_dhull *b, double distance)
{
    vrc_simplex simplex;
    return d3_length(run_gjk(a, b, distance, distance, &simplex)) <= distance + vrc_dhull_tolerance(a, b);
}

bool vrc_dhull_distance(const vrc_dhull *a, const vrc_dhull *b, double limit, vrc_closest_points *closest)
{
    vrc_simplex simplex;
    const dvec3 offset = run_gjk(a, b, 0, limit, &simplex);
    const double length = d3_length(offset), distance = length > vrc_dhull_tolerance(a, b) ? length : 0;
    if (distance > limit) return false;
    *closest = (vrc_closest_points){distance, vrc_simplex_point_on_b(&simplex), offset};
    return true;
}

vrc_closest_points vrc_dhull_closest_points(const vrc_dhull *a, const vrc_dhull *b)
{
    vrc_simplex simplex;
    const dvec3 offset = run_gjk(a, b, 0, INFINITY, &simplex);
    const double distance = d3_length(offset);
    if (distance > vrc_dhull_tolerance(a, b))
        return (vrc_closest_points){distance, vrc_simplex_point_on_b(&simplex), offset};
    vrc_closest_points closest = vrc_find_penetration(a, b, &simplex, first_direction(b), INFINITY);
    closest.point = vrc_penetration_point(a, b, &closest);
    return closest;
}

vrc_closest_points vrc_dhull_separation(const vrc_dhull *a, const vrc_dhull *b, double max_depth)
{
    vrc_simplex simplex;
    const dvec3 offset = run_gjk(a, b, 0, INFINITY, &simplex);
    const double distance = d3_length(offset);
    if (distance > vrc_dhull_tolerance(a, b))
        return (vrc_closest_points){.distance = distance, .direction = offset};
    return vrc_find_penetration(a, b, &simplex, first_direction(b), max_depth);
}

/* Each separating plane lets A advance until it reaches that plane, so t only ever falls short. */
bool vrc_sweep_dhull(const vrc_dhull *a, dvec3 motion, const vrc_dhull *b, double radius, double limit,
                     vrc_toi *toi)
{
    const double tolerance = vrc_dhull_tolerance(a, b);
    vrc_simplex simplex;
    simplex.count = 0;
    dvec3 offset = first_direction(b), normal = offset, displacement = d3(0, 0, 0);
    double t = 0, distance = 1;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const vrc_difference_point support = vrc_difference_support(a, b, offset);
        const double separation = d3_dot(offset, d3_sub(displacement, support.point)) - radius * distance;
        const bool advances = separation > tolerance / 16 * distance;
        if (advances) {
            const double closing = -d3_dot(offset, motion);
            if (!(closing > 0) || (t += separation / closing) > limit) {
                toi->closest.direction = offset;
                return false;
            }
            displacement = d3_scale(motion, t);
            normal = offset;
        }
        if (!holds(&simplex, support.point))
            simplex.vertices[simplex.count++] = support;
        else if (!advances)
            break;
        offset = vrc_simplex_reduce(&simplex, displacement);
        distance = d3_length(offset);
        if (distance <= radius + tolerance) break;
    }
    /* Between sharp shapes the last plane is the normal. The offset has then vanished. */
    *toi = (vrc_toi){
        t, {radius, vrc_simplex_point_on_b(&simplex), distance > 1024 * tolerance ? offset : normal}};
    return true;
}
