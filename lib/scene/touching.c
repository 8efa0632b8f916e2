/* The instances that a moving capsule touches or is inside: the query for triggers. */
#include "core/top_k.h"
#include "scene/capsule_query.h"

typedef struct touching_query {
    vrc_scene_capsule_query base;
    vrc_capsule capsule;
    vrc_top_k list;
} touching_query;

/* Whether the capsule gets inside a solid through a hole in it. The winding number has no simple
 * maximum along a line, so the part of the motion that can be in the instance's AABB is sampled. */
static bool enters_by_hole(const touching_query *q, const vrc_filter *only)
{
    enum { SAMPLES_ACROSS = 64 };
    const vrc_query *query = &q->base.query;
    const dvec3 start = q->base.capsule.center, motion = d3_from(q->base.world.motion);
    const double length = d3_length(motion);
    if (!query->slot->mesh->boundary_count || length == 0 || vrc_wants_front_faces(query)) return false;
    const dvec3 low = d3_from(query->slot->transform.bounds.min);
    const dvec3 half = d3_scale(d3_sub(d3_from(query->slot->transform.bounds.max), low), 0.5);
    const double middle = d3_dot(d3_sub(d3_add(low, half), start), motion) / length / length;
    const vrc_dcapsule *capsule = &q->base.capsule;
    const double reach = (d3_length(half) + d3_length(capsule->half) + capsule->radius) / length,
                 first = double_max(middle - reach, 0);
    for (int i = 1; i <= SAMPLES_ACROSS; i++) {
        const double t = double_min(first + 2 * reach * i / SAMPLES_ACROSS, 1);
        const vrc_capsule moved = {d3_round(d3_add_scaled(d3_from(q->capsule.a), motion, t)),
                                   d3_round(d3_add_scaled(d3_from(q->capsule.b), motion, t)),
                                   capsule->radius};
        if (vrc_scene_overlaps_capsule(query->scene, &moved, only)) return true;
        if (t == 1) break;
    }
    return false;
}

static bool touches_instance(const touching_query *q)
{
    const vrc_query *query = &q->base.query;
    const vrc_filter only = {.struct_size = sizeof only,
                             .only = query->instance,
                             .flags = VRC_FILTER_SENSORS | (query->filter.flags & VRC_FILTER_FRONT_FACES)};
    return vrc_scene_overlaps_capsule(query->scene, &q->capsule, &only) ||
           vrc_scene_sweep_capsule(query->scene, &q->capsule, q->base.world.motion, &only, NULL) ||
           enters_by_hole(q, &only);
}

static bool list_if_touching(vrc_collector *collector, uint32_t index)
{
    touching_query *q = (touching_query *)collector;
    vrc_query *query = &q->base.query;
    if (vrc_enter_instance(query, index) && touches_instance(q) && vrc_accepts(query, VRC_NO_TRIANGLE))
        vrc_top_k_push(&q->list, &query->instance);
    return true;
}

size_t vrc_scene_instances_touching(const vrc_scene *scene, const vrc_capsule *capsule, vrc_vec3 motion,
                                    const vrc_filter *filter, vrc_instance *instances, size_t capacity,
                                    size_t *total)
{
    touching_query q;
    vrc_query *query = &q.base.query;
    q.list = vrc_top_k_begin(instances, sizeof *instances, capacity, vrc_has_lower_index);
    if (vrc_begin_capsule_query(&q.base, scene, capsule, motion, filter)) {
        q.capsule = *capsule;
        query->filter.flags |= VRC_FILTER_SENSORS;
        query->collector = (vrc_collector){.limit = 1, .visit_instance = list_if_touching};
        if (query->single_instance != VRC_NO_SLOT)
            list_if_touching(&query->collector, query->single_instance);
        else
            scene->kernel->swept_instances(&scene->instance_bvh.bvh, &q.base.world, &query->collector);
    }
    return vrc_top_k_finish(&q.list, total);
}
