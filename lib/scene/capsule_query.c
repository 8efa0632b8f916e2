#include "scene/capsule_query.h"

bool vrc_begin_pill_query(vrc_pill_query *q, const vrc_scene *scene, const vrc_capsule *capsule,
                          vrc_vec3 motion, const vrc_filter *filter)
{
    if (!vrc_make_dcapsule(capsule, &q->pill) || !vrc_point_is_valid(motion) ||
        !vrc_begin_query(&q->query, scene, filter))
        return false;
    vrc_capsule_query_in_world(&q->pill, motion, &q->world);
    return true;
}

static bool search_instance(vrc_collector *collector, uint32_t index)
{
    vrc_pill_query *q = (vrc_pill_query *)collector;
    if (!vrc_enter_instance(&q->query, index)) return true;
    const vrc_mesh *mesh = q->query.slot->mesh;
    vrc_capsule_query local;
    if (!vrc_capsule_query_in_mesh(&q->query.slot->placement, &q->pill, &q->world, &local))
        return vrc_visit_every_triangle(mesh, collector);
    return (q->is_moving ? mesh->kernel->swept_triangles : mesh->kernel->near_triangles)(&mesh->bvh, &local,
                                                                                         collector);
}

static bool walk(vrc_pill_query *q, bool is_moving, float limit, vrc_triangle_visit *visit)
{
    q->query.collector = (vrc_collector){limit, visit, search_instance};
    q->is_moving = is_moving;
    q->has_best = false;
    if (q->query.single_instance != VRC_NO_SLOT)
        return search_instance(&q->query.collector, q->query.single_instance);
    const vrc_scene *scene = q->query.scene;
    return (is_moving ? scene->kernel->swept_instances
                      : scene->kernel->near_instances)(&scene->boxes.bvh, &q->world, &q->query.collector);
}

bool vrc_walk_near(vrc_pill_query *q, float distance, vrc_triangle_visit *visit)
{
    return walk(q, false, distance, visit);
}

bool vrc_walk_swept(vrc_pill_query *q, vrc_triangle_visit *visit) { return walk(q, true, 1, visit); }

void vrc_offer_best(vrc_pill_query *q, const vrc_toi *result, const vrc_dtriangle *face, uint32_t number)
{
    if (q->has_best && (result->t != q->best.t ? result->t > q->best.t
                                               : vrc_triangle_order(q->query.instance, number) >
                                                     vrc_triangle_order(q->best_instance, q->best_triangle)))
        return;
    if (!vrc_accepts(&q->query, number)) return;
    q->has_best = true;
    q->best_instance = q->query.instance;
    q->best_triangle = number;
    q->best = *result;
    q->best_face = *face;
    q->query.collector.limit = float_max((float)result->t, 0);
}

bool vrc_write_best(const vrc_pill_query *q, float t, vrc_hit *hit)
{
    if (q->has_best && hit) {
        vrc_write_capsule_hit(&q->pill, &q->best_face, &q->best.touch, t, hit);
        hit->triangle = q->best_triangle;
        hit->instance = q->best_instance;
    }
    return q->has_best;
}
