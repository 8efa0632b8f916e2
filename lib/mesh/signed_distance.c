/* Point containment and signed distance, in a mesh's own space. */
#include "mesh/winding.h"
#include "shape/round.h"

#include <vrcollide/solid.h>

typedef struct distance_query {
    vrc_collector collector; /* Its limit is the least distance so far. */
    vrc_dcapsule point;
    bool has_surface;
} distance_query;

static bool measure_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                             float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    distance_query *q = (distance_query *)collector;
    vrc_dtriangle triangle;
    if (!vrc_dtriangle_from(corners, q->point.center, &triangle)) return true;
    const float distance = (float)vrc_dcapsule_closest_points(&q->point, &triangle).distance;
    if (distance <= collector->limit) collector->limit = distance, q->has_surface = true;
    return true;
}

/* INFINITY if no triangle is within the limit. */
static float distance_to_triangles(const vrc_mesh *mesh, vrc_vec3 p, float limit)
{
    const float one = 1 + VRC_AABB_MARGIN, margin = VRC_AABB_MARGIN * v3_max_abs(p) + FLT_MIN;
    const vrc_capsule_query query = {
        .local = {.center = p, .stretch = {one, one, one}, .largest_stretch = one, .margin = margin},
        .to_query = vrc_query_transform_from(p, margin)};
    distance_query q = {.collector = {.limit = float_min(limit, FLT_MAX), .visit_triangle = measure_triangle},
                        .point.center = d3_from(p)};
    if (mesh->triangle_count) mesh->kernel->near_triangles(&mesh->bvh, &query, &q.collector);
    return q.has_surface ? q.collector.limit : INFINITY;
}

/* The distance from the axis is rounded first, so that a point on the surface in floats is on it here. */
static float distance_to_round(const vrc_mesh *mesh, vrc_vec3 point)
{
    const vrc_round round = vrc_round_of_capsule(&mesh->shape.capsule, d3_from(point));
    const double distance = vrc_round_signed_distance(&round);
    return distance > 0 && (float)(distance + round.radius) == mesh->radius ? 0 : (float)distance;
}

bool vrc_mesh_contains(const vrc_mesh *mesh, vrc_vec3 point)
{
    if (!mesh || !vrc_mesh_is_solid(mesh) || !vrc_point_is_valid(point)) return false;
    if (vrc_mesh_is_round(mesh)) return distance_to_round(mesh, point) <= 0;
    return vrc_mesh_encloses(mesh, point) || (aabb_contains(mesh->bounds, (vrc_aabb){point, point}) &&
                                              distance_to_triangles(mesh, point, 0) == 0);
}

float vrc_mesh_signed_distance(const vrc_mesh *mesh, vrc_vec3 point, float max_distance)
{
    if (!mesh || !vrc_point_is_valid(point) || !(max_distance >= 0)) return NAN;
    if (vrc_mesh_is_round(mesh))
        return float_max(float_min(distance_to_round(mesh, point), max_distance), -max_distance);
    const float distance = float_min(distance_to_triangles(mesh, point, max_distance), max_distance);
    return distance > 0 && vrc_mesh_is_solid(mesh) && vrc_mesh_encloses(mesh, point) ? -distance : distance;
}
