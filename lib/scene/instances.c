/* Broad-phase queries: the instances in an AABB or a frustum. */
#include "core/top_k.h"
#include "scene/query.h"

typedef struct instance_query {
    vrc_query query;
    vrc_top_k list;
    vrc_aabb box;
    const vrc_frustum *frustum;
    dvec3 eye;
} instance_query;

static bool list_in_box(vrc_collector *collector, uint32_t index)
{
    instance_query *q = (instance_query *)collector;
    if (vrc_enter_instance(&q->query, index) && aabb_overlaps(q->query.slot->transform.bounds, q->box) &&
        vrc_accepts(&q->query, VRC_NO_TRIANGLE))
        vrc_top_k_push(&q->list, &q->query.instance);
    return true;
}

size_t vrc_scene_instances_in_box(const vrc_scene *scene, const vrc_aabb *box, const vrc_filter *filter,
                                  vrc_instance *instances, size_t capacity, size_t *total)
{
    instance_query q = {.query.collector.visit_instance = list_in_box,
                        .list = vrc_top_k_begin(instances, sizeof *instances, capacity, vrc_has_lower_index)};
    if (vrc_read_aabb(box, &q.box) && vrc_begin_query(&q.query, scene, filter))
        vrc_visit_instances_in_aabb(&q.query, q.box);
    return vrc_top_k_finish(&q.list, total);
}

/* Rounding is monotonic, so an AABB passes whenever an AABB inside it does. */
static bool is_in_frustum(const vrc_frustum *frustum, vrc_aabb box)
{
    for (const vrc_plane *plane = frustum->planes; plane < frustum->planes + 6; plane++) {
        const vrc_vec3 n = plane->normal;
        const dvec3 support = d3(n.x < 0 ? box.min.x : box.max.x, n.y < 0 ? box.min.y : box.max.y,
                                 n.z < 0 ? box.min.z : box.max.z);
        if (!(d3_dot(d3_from(n), support) >= plane->offset)) return false;
    }
    return true;
}

static void list_in_frustum(instance_query *q, uint32_t ref)
{
    if (vrc_ref_is_leaf(ref)) {
        if (vrc_enter_instance(&q->query, ref >> 1) &&
            is_in_frustum(q->frustum, q->query.slot->transform.bounds) &&
            vrc_accepts(&q->query, VRC_NO_TRIANGLE))
            vrc_top_k_push(&q->list, &q->query.instance);
        return;
    }
    const vrc_bvh *bvh = &q->query.scene->instance_bvh.bvh;
    const float *node = vrc_bvh_node_at(bvh, ref);
    for (unsigned lane = 0, count = vrc_node_child_count(node, bvh->width); lane < count; lane++)
        if (is_in_frustum(q->frustum, vrc_node_aabb(node, bvh->width, lane)))
            list_in_frustum(q, vrc_node_refs(node, bvh->width)[lane]);
}

size_t vrc_scene_instances_in_frustum(const vrc_scene *scene, const vrc_frustum *frustum,
                                      const vrc_filter *filter, vrc_instance *instances, size_t capacity,
                                      size_t *total)
{
    instance_query q = {.list = vrc_top_k_begin(instances, sizeof *instances, capacity, vrc_has_lower_index),
                        .frustum = frustum};
    if (frustum && vrc_begin_query(&q.query, scene, filter))
        list_in_frustum(&q, scene->instance_bvh.bvh.root);
    return vrc_top_k_finish(&q.list, total);
}

static double squared_distance(const instance_query *q, const vrc_instance *instance)
{
    const vrc_instance_hot *slot = &q->query.scene->slots[instance->index];
    const affine pose = vrc_pose_affine(&slot->transform.pose);
    const dvec3 center =
        d3_scale(d3_add(d3_from(slot->mesh->bounds.min), d3_from(slot->mesh->bounds.max)), 0.5);
    const dvec3 offset = d3_sub(affine_point(&pose, center), q->eye);
    return d3_dot(offset, offset);
}

/* The list is reversed afterwards, so ties are ordered here with the highest index first. */
static bool is_nearer(const void *first, const void *second, const void *context)
{
    const double a = squared_distance(context, first), b = squared_distance(context, second);
    return a != b ? a < b : vrc_has_lower_index(second, first, NULL);
}

size_t vrc_scene_instances_back_to_front(const vrc_scene *scene, const vrc_frustum *frustum, vrc_vec3 eye,
                                         const vrc_filter *filter, vrc_instance *instances, size_t capacity,
                                         size_t *total)
{
    instance_query q = {.list = vrc_top_k_begin(instances, sizeof *instances, capacity, is_nearer),
                        .frustum = frustum,
                        .eye = d3_from(eye)};
    q.list.context = &q;
    if (frustum && v3_is_finite(eye) && vrc_begin_query(&q.query, scene, filter))
        list_in_frustum(&q, scene->instance_bvh.bvh.root);
    const size_t count = vrc_top_k_finish(&q.list, total);
    for (size_t i = 0; instances && i < count / 2; i++) {
        const vrc_instance nearer = instances[i];
        instances[i] = instances[count - 1 - i];
        instances[count - 1 - i] = nearer;
    }
    return count;
}

bool vrc_instance_equal(vrc_instance a, vrc_instance b)
{
    return a.index == b.index && a.generation == b.generation;
}
