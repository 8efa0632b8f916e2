#include "scene/instance_transform.h"

/* The largest factor by which the world-to-mesh transform may amplify a rounding error. A double's error then
 * stays well below a float's, which is all that the kernels' margins allow for. */
#define MAX_ERROR_GROWTH 0x1p24

/* The relative difference in scale, and the shear, that a sphere or a capsule accepts. It is about a thousand
 * float roundings, which a long chain of rotations can gather. */
#define ROUND_TOLERANCE 1e-4

/* Rounds down, by at most two floats. A value that is a float is unchanged. */
static float round_down(double value)
{
    const float rounded = (float)value;
    return rounded - (float)(rounded > value) * (fabsf(rounded) * FLT_EPSILON + FLT_MIN);
}

static vrc_vec3 round_point_down(dvec3 xf)
{
    return v3(round_down(xf.x), round_down(xf.y), round_down(xf.z));
}

static vrc_aabb round_outwards(dvec3 low, dvec3 high)
{
    return (vrc_aabb){round_point_down(low), v3_negate(round_point_down(d3_negate(high)))};
}

static affine affine_abs(const affine *a)
{
    return (affine){d3_abs(a->x), d3_abs(a->y), d3_abs(a->z), {0, 0, 0}};
}

vrc_aabb vrc_transformed_aabb(const affine *map, vrc_aabb box)
{
    const dvec3 half = d3_scale(d3_sub(d3_from(box.max), d3_from(box.min)), 0.5);
    const affine abs_map = affine_abs(map);
    const dvec3 center = affine_point(map, d3_add(d3_from(box.min), half));
    const dvec3 extent = affine_direction(&abs_map, half);
    return round_outwards(d3_sub(center, extent), d3_add(center, extent));
}

static vrc_aabb transformed_kdop(const affine *map, const vrc_kdop26 *kdop)
{
    dvec3 low, high;
    vrc_kdop26_range(kdop, d3(map->x.x, map->y.x, map->z.x), &low.x, &high.x);
    vrc_kdop26_range(kdop, d3(map->x.y, map->y.y, map->z.y), &low.y, &high.y);
    vrc_kdop26_range(kdop, d3(map->x.z, map->y.z, map->z.z), &low.z, &high.z);
    return round_outwards(d3_add(low, map->origin), d3_add(high, map->origin));
}

/* Gershgorin's bound on the inverse's largest singular value. It is exact for a uniform scale. */
static double largest_stretch(const dvec3 row[3])
{
    double largest = 0;
    for (int i = 0; i < 3; i++)
        largest = double_max(largest, fabs(d3_dot(row[i], row[0])) + fabs(d3_dot(row[i], row[1])) +
                                          fabs(d3_dot(row[i], row[2])));
    return sqrt(largest);
}

static double mean_squared_scale(const affine *map)
{
    return (d3_dot(map->x, map->x) + d3_dot(map->y, map->y) + d3_dot(map->z, map->z)) / 3;
}

static bool keeps_round(const affine *map)
{
    const double mean = mean_squared_scale(map);
    const dvec3 squares = d3(d3_dot(map->x, map->x), d3_dot(map->y, map->y), d3_dot(map->z, map->z));
    const dvec3 shear = d3(d3_dot(map->x, map->y), d3_dot(map->y, map->z), d3_dot(map->z, map->x));
    return d3_max_abs(d3_sub(squares, d3(mean, mean, mean))) <= 2 * ROUND_TOLERANCE * mean &&
           d3_max_abs(shear) <= ROUND_TOLERANCE * mean;
}

/* A scale that differs from 1 only by the rounding of a rotation leaves the radius as it is. */
static void place_round(const vrc_mesh *mesh, const affine *map, vrc_instance_transform *xf)
{
    const double scale = sqrt(mean_squared_scale(map));
    xf->radius = fabs(scale - 1) <= 4 * FLT_EPSILON ? mesh->radius : (float)(mesh->radius * scale);
    const vrc_round round = vrc_world_round(xf, mesh, d3(0, 0, 0));
    const dvec3 r = d3(round.radius, round.radius, round.radius);
    xf->bounds = aabb_union(round_outwards(d3_sub(round.a, r), d3_add(round.a, r)),
                            round_outwards(d3_sub(round.b, r), d3_add(round.b, r)));
}

const char *vrc_transform_refusal(const vrc_mesh *mesh, const vrc_mat4 *transform, vrc_instance_transform *xf)
{
    if (transform && !has_affine_last_row(transform))
        return "the transform is not affine: its last row must be 0 0 0 1 (matrices are column-major)";
    const affine map = affine_from(transform), abs_map = affine_abs(&map);
    affine rows;
    if (!vrc_affine_invert_axes(&map, &rows))
        return d3_fits_float(map.x) && d3_fits_float(map.y) && d3_fits_float(map.z)
                   ? "the transform is singular: it flattens the mesh"
                   : "the transform is not finite";
    if (!d3_fits_float(map.origin)) return "the transform is not finite";
    if (mesh && vrc_mesh_is_round(mesh) && !keeps_round(&map))
        return "the transform has non-uniform scale or shear, which a sphere or a capsule does not take";

    *xf = (vrc_instance_transform){
        .is_mirrored = affine_determinant(&map) < 0,
        .inverse_row = {rows.x, rows.y, rows.z},
        .pose = {d3_round(map.x), d3_round(map.y), d3_round(map.z), d3_round(map.origin)},
        .bounds = vrc_mesh_bounds(mesh)};
    xf->is_translation = v3_equal(xf->pose.x, v3(1, 0, 0)) && v3_equal(xf->pose.y, v3(0, 1, 0)) &&
                         v3_equal(xf->pose.z, v3(0, 0, 1));
    xf->is_identity = xf->is_translation && v3_equal(xf->pose.origin, v3(0, 0, 0));

    const double up = 1 + VRC_AABB_MARGIN, stretch = largest_stretch(xf->inverse_row) * up;
    const dvec3 extent = affine_direction(&abs_map, d3(1, 1, 1));
    const double scale = d3_max_abs(extent);
    if (!(stretch <= VRC_MAX_COORDINATE && scale <= VRC_MAX_COORDINATE))
        return "the transform scales up or down by more than 1e18";
    const char *const too_far = "the transform takes the mesh beyond 1e18";
    if (!v3_is_within(xf->pose.origin, VRC_MAX_COORDINATE)) return too_far;
    xf->stretch = d3_round(d3_scale(d3(d3_length(rows.x), d3_length(rows.y), d3_length(rows.z)), up));
    xf->largest_stretch = (float)stretch;
    const affine abs_rows = affine_abs(&rows);
    xf->is_ill_conditioned = d3_max_abs(affine_unrotate(&abs_rows, extent)) > MAX_ERROR_GROWTH;
    if (!vrc_mesh_triangle_count(mesh)) return NULL;

    const vrc_vec3 max_abs = v3_max(v3_abs(mesh->bounds.min), v3_abs(mesh->bounds.max));
    xf->max_term = xf->is_translation ? 0 : (float)d3_max_abs(affine_direction(&abs_map, d3_from(max_abs)));
    if (vrc_mesh_is_round(mesh)) {
        place_round(mesh, &map, xf);
    } else {
        xf->bounds = vrc_transformed_aabb(&map, mesh->bounds);
        if (!xf->is_translation)
            xf->bounds = aabb_intersection(xf->bounds, transformed_kdop(&map, &mesh->kdop));
    }
    return aabb_max_abs(xf->bounds) <= VRC_MAX_COORDINATE ? NULL : too_far;
}

void vrc_make_world_dtriangle(const vrc_instance_transform *xf, const vrc_triangle *corners, dvec3 center,
                              vrc_dtriangle *triangle)
{
    dvec3 world[3];
    vrc_world_corners(xf, corners, center, world);
    vrc_make_dtriangle(world[0], world[1], world[2], xf->is_mirrored, triangle);
}

vrc_triangle vrc_world_triangle(const vrc_instance_transform *xf, const vrc_triangle *corners)
{
    if (xf->is_identity) return *corners;
    dvec3 world[3];
    vrc_world_corners(xf, corners, d3(0, 0, 0), world);
    return (vrc_triangle){d3_round(world[0]), d3_round(world[1]), d3_round(world[2])};
}

vrc_query_transform vrc_make_query_transform(const affine *map, float max_term, float extra_size)
{
    const vrc_vec3 x = d3_round(map->x), y = d3_round(map->y), z = d3_round(map->z),
                   o = d3_round(map->origin);
    return (vrc_query_transform){.rows = {{x.x, y.x, z.x, o.x}, {x.y, y.y, z.y, o.y}, {x.z, y.z, z.z, o.z}},
                                 .margin =
                                     VRC_AABB_MARGIN * (max_term + v3_max_abs(o) + extra_size) + FLT_MIN};
}

static float capsule_margin(const vrc_local_capsule *local, float radius)
{
    return VRC_AABB_MARGIN * (v3_max_abs(local->center) + v3_max_abs(local->half_axis) + radius) + FLT_MIN;
}

void vrc_capsule_query_in_world(const vrc_dcapsule *capsule, vrc_vec3 motion, vrc_capsule_query *query)
{
    query->half_axis = d3_round(capsule->half);
    query->motion = motion;
    query->radius = capsule->radius;
    query->has_axis = capsule->has_axis;
    query->slabs = NULL;
    const float one = 1 + VRC_AABB_MARGIN;
    query->local =
        (vrc_local_capsule){d3_round(capsule->center), query->half_axis, motion, {one, one, one}, one, 0};
    query->local.margin = capsule_margin(&query->local, capsule->radius);
}

static bool make_local_capsule(const vrc_instance_transform *xf, const vrc_dcapsule *capsule,
                               vrc_vec3 world_motion, vrc_local_capsule *local)
{
    const dvec3 center = vrc_local_point(xf, capsule->center), half = vrc_local_direction(xf, capsule->half);
    const dvec3 motion = vrc_local_direction(xf, d3_from(world_motion));
    const double radius = (double)capsule->radius * xf->largest_stretch;
    if (d3_max_abs(center) + d3_max_abs(half) + d3_max_abs(motion) + radius > VRC_MAX_COORDINATE)
        return false;
    *local = (vrc_local_capsule){d3_round(center), d3_round(half),      d3_round(motion),
                                 xf->stretch,      xf->largest_stretch, 0};
    local->margin = capsule_margin(local, (float)radius);
    return true;
}

bool vrc_capsule_query_in_mesh(const vrc_instance_transform *xf, const vrc_dcapsule *capsule,
                               const vrc_capsule_query *world, vrc_capsule_query *query)
{
    *query = *world;
    if (xf->is_identity) {
        query->to_query = vrc_query_transform_from(world->local.center, world->local.margin);
        return true;
    }
    affine map = vrc_pose_affine(&xf->pose);
    map.origin = d3_sub(map.origin, capsule->center);
    query->to_query =
        vrc_make_query_transform(&map, xf->max_term, v3_max_abs(world->half_axis) + capsule->radius);
    query->to_query.is_translation = xf->is_translation;
    return make_local_capsule(xf, capsule, world->motion, &query->local);
}
