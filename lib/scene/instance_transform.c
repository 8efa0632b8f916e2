#include "scene/instance_transform.h"

/* How much a rounding may grow on its way from the world into a mesh's space. A double's is then still a
 * small part of a float's, which is what the kernels' margins have to spare. */
#define MOST_ERROR_GROWTH 0x1p24

/* Below the value, and at most two floats below it. It is the value itself if that is a float. */
static float float_below(double value)
{
    const float rounded = (float)value;
    return rounded - (float)(rounded > value) * (fabsf(rounded) * FLT_EPSILON + FLT_MIN);
}

static vrc_vec3 point_below(dvec3 p) { return v3(float_below(p.x), float_below(p.y), float_below(p.z)); }

static vrc_aabb box_around(dvec3 low, dvec3 high)
{
    return (vrc_aabb){point_below(low), v3_negate(point_below(d3_negate(high)))};
}

static affine affine_abs(const affine *a)
{
    return (affine){d3_abs(a->x), d3_abs(a->y), d3_abs(a->z), {0, 0, 0}};
}

vrc_aabb vrc_transformed_aabb(const affine *map, vrc_aabb box)
{
    const dvec3 half = d3_scale(d3_sub(d3_from(box.max), d3_from(box.min)), 0.5);
    const affine sizes = affine_abs(map);
    const dvec3 middle = affine_point(map, d3_add(d3_from(box.min), half));
    const dvec3 reach = affine_direction(&sizes, half);
    return box_around(d3_sub(middle, reach), d3_add(middle, reach));
}

static vrc_aabb transformed_hull(const affine *map, const vrc_kdop26 *kdop)
{
    dvec3 low, high;
    vrc_kdop26_range(kdop, d3(map->x.x, map->y.x, map->z.x), &low.x, &high.x);
    vrc_kdop26_range(kdop, d3(map->x.y, map->y.y, map->z.y), &low.y, &high.y);
    vrc_kdop26_range(kdop, d3(map->x.z, map->y.z, map->z.z), &low.z, &high.z);
    return box_around(d3_add(low, map->origin), d3_add(high, map->origin));
}

/* Gershgorin's bound on the inverse's largest singular value, which is exact where no axis is stretched. */
static double largest_stretch(const dvec3 row[3])
{
    double largest = 0;
    for (int i = 0; i < 3; i++)
        largest = double_max(largest, fabs(d3_dot(row[i], row[0])) + fabs(d3_dot(row[i], row[1])) +
                                          fabs(d3_dot(row[i], row[2])));
    return sqrt(largest);
}

bool vrc_make_instance_transform(const vrc_mesh *mesh, const vrc_mat4 *transform, vrc_instance_transform *p)
{
    if (transform && !has_affine_last_row(transform)) return false;
    const affine map = affine_from(transform), sizes = affine_abs(&map);
    affine rows;
    if (!vrc_affine_invert_axes(&map, &rows)) return false;

    *p = (vrc_instance_transform){
        .is_mirrored = affine_determinant(&map) < 0,
        .inverse_row = {rows.x, rows.y, rows.z},
        .pose = {d3_round(map.x), d3_round(map.y), d3_round(map.z), d3_round(map.origin)},
        .bounds = vrc_mesh_bounds(mesh)};
    p->is_translation = v3_equal(p->pose.x, v3(1, 0, 0)) && v3_equal(p->pose.y, v3(0, 1, 0)) &&
                        v3_equal(p->pose.z, v3(0, 0, 1));
    p->is_identity = p->is_translation && v3_equal(p->pose.origin, v3(0, 0, 0));

    const double up = 1 + VRC_AABB_MARGIN, stretch = largest_stretch(p->inverse_row) * up;
    const dvec3 extent = affine_direction(&sizes, d3(1, 1, 1));
    const double scale = d3_max_abs(extent);
    if (!(stretch <= VRC_MAX_COORDINATE && scale <= VRC_MAX_COORDINATE) ||
        !v3_is_within(p->pose.origin, VRC_MAX_COORDINATE))
        return false;
    p->stretch = d3_round(d3_scale(d3(d3_length(rows.x), d3_length(rows.y), d3_length(rows.z)), up));
    p->largest_stretch = (float)stretch;
    const affine row_sizes = affine_abs(&rows);
    p->is_distorted = d3_max_abs(affine_unrotate(&row_sizes, extent)) > MOST_ERROR_GROWTH;
    if (!vrc_mesh_triangle_count(mesh)) return true;

    const vrc_vec3 reach = v3_max(v3_abs(mesh->bounds.min), v3_abs(mesh->bounds.max));
    p->spread = p->is_translation ? 0 : (float)d3_max_abs(affine_direction(&sizes, d3_from(reach)));
    p->bounds = vrc_transformed_aabb(&map, mesh->bounds);
    if (!p->is_translation) p->bounds = aabb_intersection(p->bounds, transformed_hull(&map, &mesh->kdop));
    return aabb_max_abs(p->bounds) <= VRC_MAX_COORDINATE;
}

void vrc_make_world_dtriangle(const vrc_instance_transform *p, const vrc_triangle *corners, dvec3 center,
                              vrc_dtriangle *face)
{
    dvec3 seen[3];
    vrc_world_corners(p, corners, center, seen);
    vrc_make_dtriangle(seen[0], seen[1], seen[2], p->is_mirrored, face);
}

vrc_triangle vrc_world_triangle(const vrc_instance_transform *p, const vrc_triangle *corners)
{
    if (p->is_identity) return *corners;
    dvec3 seen[3];
    vrc_world_corners(p, corners, d3(0, 0, 0), seen);
    return (vrc_triangle){d3_round(seen[0]), d3_round(seen[1]), d3_round(seen[2])};
}

vrc_query_transform vrc_make_query_transform(const affine *map, float spread, float slack)
{
    const vrc_vec3 x = d3_round(map->x), y = d3_round(map->y), z = d3_round(map->z),
                   o = d3_round(map->origin);
    return (vrc_query_transform){.rows = {{x.x, y.x, z.x, o.x}, {x.y, y.y, z.y, o.y}, {x.z, y.z, z.z, o.z}},
                                 .margin = VRC_AABB_MARGIN * (spread + v3_max_abs(o) + slack) + FLT_MIN};
}

static float probe_margin(const vrc_local_capsule *probe, float radius)
{
    return VRC_AABB_MARGIN * (v3_max_abs(probe->center) + v3_max_abs(probe->half_axis) + radius) + FLT_MIN;
}

void vrc_capsule_query_in_world(const vrc_dcapsule *pill, vrc_vec3 motion, vrc_capsule_query *query)
{
    query->half_axis = d3_round(pill->half);
    query->motion = motion;
    query->radius = pill->radius;
    query->has_axis = pill->has_axis;
    const float one = 1 + VRC_AABB_MARGIN;
    query->local =
        (vrc_local_capsule){d3_round(pill->center), query->half_axis, motion, {one, one, one}, one, 0};
    query->local.margin = probe_margin(&query->local, pill->radius);
}

static bool make_local_probe(const vrc_instance_transform *p, const vrc_dcapsule *pill, vrc_vec3 world_motion,
                             vrc_local_capsule *probe)
{
    const dvec3 center = vrc_local_point(p, pill->center), half = vrc_local_direction(p, pill->half);
    const dvec3 motion = vrc_local_direction(p, d3_from(world_motion));
    const double radius = (double)pill->radius * p->largest_stretch;
    if (d3_max_abs(center) + d3_max_abs(half) + d3_max_abs(motion) + radius > VRC_MAX_COORDINATE)
        return false;
    *probe = (vrc_local_capsule){d3_round(center), d3_round(half),     d3_round(motion),
                                 p->stretch,       p->largest_stretch, 0};
    probe->margin = probe_margin(probe, (float)radius);
    return true;
}

bool vrc_capsule_query_in_mesh(const vrc_instance_transform *p, const vrc_dcapsule *pill,
                               const vrc_capsule_query *world, vrc_capsule_query *query)
{
    *query = *world;
    affine map = vrc_pose_affine(&p->pose);
    map.origin = d3_sub(map.origin, pill->center);
    query->to_query = vrc_make_query_transform(&map, p->spread, v3_max_abs(world->half_axis) + pill->radius);
    query->to_query.is_translation = p->is_translation;
    return p->is_identity || make_local_probe(p, pill, world->motion, &query->local);
}
