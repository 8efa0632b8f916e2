#include "scene/inside.h"

#include "mesh/winding.h"
#include "scene/scene_internal.h"

/* How far beyond a surface the outside is looked for, as a fraction of the mesh's coordinates: 32 roundings.
 */
#define PROBE_DISTANCE 0x1p-19

float vrc_instance_radius(const vrc_scene *scene, vrc_instance instance)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    return slot ? slot->transform.radius : 0;
}

static bool encloses(const vrc_mesh *mesh, dvec3 local)
{
    return d3_max_abs(local) <= VRC_MAX_COORDINATE && vrc_mesh_encloses(mesh, d3_round(local));
}

/* The inside ends at the instance's AABB, as the broad phase assumes. */
static bool slot_contains(const vrc_instance_hot *slot, dvec3 point)
{
    if (!slot || !vrc_mesh_is_solid(slot->mesh)) return false;
    const vrc_vec3 rounded = d3_round(point);
    if (!aabb_contains(slot->transform.bounds, (vrc_aabb){rounded, rounded})) return false;
    if (!vrc_mesh_is_round(slot->mesh)) return encloses(slot->mesh, vrc_local_point(&slot->transform, point));
    const vrc_round round = vrc_world_round(&slot->transform, slot->mesh, point);
    return vrc_round_signed_distance(&round) < 0;
}

bool vrc_instance_contains(const vrc_scene *scene, vrc_instance instance, dvec3 point)
{
    return slot_contains(vrc_find_slot(scene, instance), point);
}

typedef struct exit_search {
    vrc_collector collector;
    const vrc_instance_hot *slot;
    vrc_dcapsule point;
    bool tests_outside; /* Whether to skip a surface that has more of the solid beyond it. */
    vrc_exit best;
} exit_search;

static bool leads_outside(const exit_search *search, dvec3 on_surface, dvec3 normal)
{
    const vrc_instance_transform *xf = &search->slot->transform;
    const vrc_mesh *mesh = search->slot->mesh;
    const dvec3 local = vrc_local_point(xf, d3_add(search->point.center, on_surface));
    const dvec3 direction = d3_unit_or(vrc_local_direction(xf, normal), normal);
    return !encloses(mesh, d3_add_scaled(local, direction, PROBE_DISTANCE * aabb_max_abs(mesh->bounds)));
}

static bool test_exit(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                      float lower_bound)
{
    (void)lower_bound;
    exit_search *search = (exit_search *)collector;
    vrc_dtriangle triangle;
    vrc_make_world_dtriangle(&search->slot->transform, corners, search->point.center, &triangle);
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&search->point, &triangle);
    if (closest.distance > search->best.distance ||
        (closest.distance == search->best.distance && triangle_index >= search->best.triangle))
        return true;

    /* The rounding of the point in mesh space may have put it on the wrong side, or it may be on the surface.
     */
    const dvec3 to_point = d3_unit_or(closest.direction, d3(0, 1, 0));
    const double rounding_bound =
        FLT_EPSILON * (aabb_max_abs(search->slot->mesh->bounds) / search->slot->transform.largest_stretch +
                       search->slot->transform.max_term);
    const bool is_reversed =
        closest.distance <= rounding_bound && leads_outside(search, closest.point, to_point);
    const dvec3 normal = is_reversed ? to_point : d3_negate(to_point);
    if (!is_reversed && search->tests_outside && !leads_outside(search, closest.point, normal)) return true;
    search->best = (vrc_exit){closest.distance, normal, triangle_index, *corners};
    collector->limit = (float)closest.distance;
    return true;
}

static bool search_triangles(const vrc_instance_hot *slot, dvec3 point, bool tests_outside, vrc_exit *way_out)
{
    exit_search search = {{.limit = FLT_MAX, .visit_triangle = test_exit},
                          slot,
                          {.center = point},
                          tests_outside,
                          {.distance = INFINITY, .triangle = VRC_NO_TRIANGLE}};
    vrc_capsule_query world = {0}, local;
    vrc_capsule_query_in_world(&search.point, v3(0, 0, 0), &world);
    if (vrc_capsule_query_in_mesh(&slot->transform, &search.point, &world, &local))
        slot->mesh->kernel->near_triangles(&slot->mesh->bvh, &local, &search.collector);
    else
        vrc_visit_every_triangle(slot->mesh, &search.collector);
    *way_out = search.best;
    return search.best.triangle != VRC_NO_TRIANGLE;
}

bool vrc_find_nearest_triangle(const vrc_scene *scene, vrc_instance instance, dvec3 point, vrc_exit *nearest)
{
    return search_triangles(vrc_find_slot(scene, instance), point, false, nearest);
}

bool vrc_find_exit(const vrc_scene *scene, vrc_instance instance, dvec3 point, vrc_exit *way_out)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot_contains(slot, point)) return false;
    const vrc_mesh *mesh = slot->mesh;
    if (!vrc_mesh_is_round(mesh)) {
        const bool may_overlap = mesh->kind == VRC_MESH_KIND_TRIANGLES;
        return (may_overlap && search_triangles(slot, point, true, way_out)) ||
               search_triangles(slot, point, false, way_out);
    }
    const vrc_round round = vrc_world_round(&slot->transform, mesh, point);
    const vrc_closest_points closest = vrc_round_closest_points(&(vrc_dcapsule){.center = point}, &round);
    *way_out = (vrc_exit){-closest.distance, closest.direction, 0, vrc_round_triangle(mesh)};
    return true;
}
