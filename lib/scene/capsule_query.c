#include "scene/capsule_query.h"

#include "mesh/split_triangles.h"
#include "scene/inside.h"

bool vrc_begin_capsule_query(vrc_scene_capsule_query *q, const vrc_scene *scene, const vrc_capsule *capsule,
                             vrc_vec3 motion, const vrc_filter *filter)
{
    if (!vrc_make_dcapsule(capsule, &q->capsule) || !vrc_point_is_valid(motion) ||
        !vrc_begin_query(&q->query, scene, filter))
        return false;
    vrc_capsule_query_in_world(&q->capsule, motion, &q->world);
    q->is_list = false;
    q->culls_back_faces = vrc_wants_front_faces(&q->query);
    q->must_start_in_front = false;
    q->visit_solid = NULL;
    return true;
}

bool vrc_one_way_blocks_capsule(const vrc_scene_capsule_query *q, const vrc_dtriangle *triangle)
{
    const double extent = fabs(d3_dot(triangle->normal, q->capsule.half)) + 15.0 / 16 * q->capsule.radius;
    return vrc_one_way_blocks(&q->query, triangle, q->must_start_in_front ? extent : 0);
}

static bool load_for_capsule(const vrc_scene_capsule_query *q, vrc_solid_loader *load,
                             vrc_solid_candidate *solid)
{
    const vrc_dhull axis = {.map.x = q->capsule.half, .size = d3_max_abs(q->capsule.half)};
    return load(&q->query, &(vrc_query_shape){q->capsule.center, &axis, q->capsule.radius}, solid);
}

bool vrc_load_solid(const vrc_scene_capsule_query *q, vrc_solid_candidate *solid)
{
    const vrc_query *query = &q->query;
    const vrc_instance_transform *xf = &query->slot->transform;
    if (vrc_mesh_is_round(query->slot->mesh)) {
        const vrc_round round = vrc_world_round(xf, query->slot->mesh, q->capsule.center);
        if (vrc_wants_front_faces(query) && vrc_round_signed_distance(&round) < 0) return false;
        solid->round = round;
        solid->triangle_index = 0;
        solid->closest = vrc_round_closest_points(&q->capsule, &round);
        vrc_make_dtriangle(round.a, round.b, round.b, false, &solid->triangle);
        return true;
    }
    return load_for_capsule(q, vrc_load_exit, solid);
}

bool vrc_load_capsule_penetration(const vrc_scene_capsule_query *q, vrc_solid_candidate *solid)
{
    return q->capsule.has_axis && load_for_capsule(q, vrc_load_penetration, solid);
}

VRC_INLINE bool visit_triangles(vrc_scene_capsule_query *q)
{
    vrc_collector *collector = &q->query.collector;
    const vrc_mesh *mesh = q->query.slot->mesh;
    vrc_capsule_query local;
    if (!vrc_capsule_query_in_mesh(&q->query.slot->transform, &q->capsule, &q->world, &local))
        return vrc_visit_every_triangle(mesh, collector);
    const vrc_visit_mode mode = q->is_list || q->query.filter.accept ? VRC_VISIT_ONCE : VRC_VISIT_COPIES;
    return vrc_mesh_capsule_triangles(mesh, &local, q->is_sweep, mode, collector);
}

static bool visit_solid_instance(vrc_scene_capsule_query *q)
{
    if (vrc_is_inside_one_way(&q->query, q->capsule.center)) return true;
    const vrc_solid_result result = q->visit_solid ? q->visit_solid(q) : VRC_SOLID_VISIT_TRIANGLES;
    if (result != VRC_SOLID_VISIT_TRIANGLES) return result == VRC_SOLID_DONE;
    const vrc_mesh *mesh = q->query.slot->mesh;
    const bool goes_on =
        vrc_mesh_is_round(mesh) ? vrc_visit_every_triangle(mesh, &q->query.collector) : visit_triangles(q);
    q->culls_back_faces = vrc_wants_front_faces(&q->query);
    return goes_on;
}

static bool visit_instance(vrc_collector *collector, uint32_t index)
{
    vrc_scene_capsule_query *q = (vrc_scene_capsule_query *)collector;
    if (!vrc_enter_instance(&q->query, index)) return true;
    return vrc_mesh_is_solid(q->query.slot->mesh) ? visit_solid_instance(q) : visit_triangles(q);
}

static bool traverse(vrc_scene_capsule_query *q, bool is_sweep, float limit, vrc_triangle_visit *visit)
{
    q->query.collector = (vrc_collector){limit, visit, visit_instance};
    q->is_sweep = is_sweep;
    q->has_best = false;
    if (q->query.single_instance != VRC_NO_SLOT)
        return visit_instance(&q->query.collector, q->query.single_instance);
    const vrc_scene *scene = q->query.scene;
    return (is_sweep ? scene->kernel->swept_instances : scene->kernel->near_instances)(
        &scene->instance_bvh.bvh, &q->world, &q->query.collector);
}

bool vrc_query_nearby(vrc_scene_capsule_query *q, float distance, vrc_triangle_visit *visit)
{
    return traverse(q, false, distance, visit);
}

bool vrc_query_swept(vrc_scene_capsule_query *q, vrc_triangle_visit *visit)
{
    return traverse(q, true, 1, visit);
}

void vrc_keep_if_best(vrc_scene_capsule_query *q, const vrc_toi *result, const vrc_dtriangle *triangle,
                      uint32_t triangle_index)
{
    if (!vrc_beats_best(q, result->t, triangle_index) || !vrc_accepts(&q->query, triangle_index)) return;
    q->has_best = true;
    q->best_instance = q->query.instance;
    q->best_triangle = triangle_index;
    q->best = *result;
    q->best_dtriangle = *triangle;
    q->query.collector.limit = float_max((float)result->t, 0);
}

bool vrc_write_best(const vrc_scene_capsule_query *q, float t, vrc_hit *hit)
{
    if (q->has_best && hit) {
        vrc_write_capsule_hit(&q->capsule, &q->best_dtriangle, &q->best.closest, t, hit);
        hit->triangle = q->best_triangle;
        hit->instance = q->best_instance;
        const vrc_mesh *mesh = q->query.scene->slots[hit->instance.index].mesh;
        if (vrc_mesh_is_solid(mesh)) {
            hit->back_face =
                !q->is_sweep && vrc_instance_contains(q->query.scene, hit->instance, q->capsule.center);
            if (vrc_mesh_is_round(mesh)) hit->u = hit->v = 0;
        }
    }
    return q->has_best;
}
