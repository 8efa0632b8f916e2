/* Lists the triangles whose world-space bounds overlap an AABB. */
#include "core/top_k.h"
#include "scene/obb_query.h"

typedef struct triangle_query {
    vrc_obb_query obb;
    bool (*visit)(void *user, const vrc_scene_triangle *triangle);
    void *user;
    affine to_world; /* Of the current instance. */
} triangle_query;

static bool list_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                          float lower_bound)
{
    (void)lower_bound;
    triangle_query *q = (triangle_query *)collector;
    const vrc_scene_triangle found = {vrc_world_triangle(&q->obb.query.slot->transform, corners),
                                      triangle_index, q->obb.query.instance};
    return !aabb_overlaps(aabb_of_triangle(&found.corners), q->obb.bounds) ||
           !vrc_obb_accepts(&q->obb, corners, triangle_index) || q->visit(q->user, &found);
}

/* A triangle's world AABB can overlap the query box where the triangle does not. So each node's AABB is
 * transformed to world space, and not the query box to mesh space. */
static bool overlaps_in_world(const vrc_collector *collector, const vrc_aabb *box)
{
    const triangle_query *q = (const triangle_query *)collector;
    return aabb_overlaps(vrc_transformed_aabb(&q->to_world, *box), q->obb.bounds);
}

/* The triangle of a round mesh has the bounds of the whole shape. */
static bool list_round(const triangle_query *q, const vrc_instance_hot *slot)
{
    const vrc_triangle axis = vrc_round_triangle(slot->mesh);
    const vrc_scene_triangle found = {vrc_world_triangle(&slot->transform, &axis), 0, q->obb.query.instance};
    return !aabb_overlaps(slot->transform.bounds, q->obb.bounds) || !vrc_accepts(&q->obb.query, 0) ||
           q->visit(q->user, &found);
}

static bool list_instance(vrc_collector *collector, uint32_t index)
{
    triangle_query *q = (triangle_query *)collector;
    if (!vrc_enter_instance(&q->obb.query, index)) return true;
    const vrc_instance_hot *slot = q->obb.query.slot;
    if (vrc_mesh_is_round(slot->mesh)) return list_round(q, slot);
    if (slot->transform.is_translation) return vrc_obb_visit_triangles(&q->obb);
    q->to_world = vrc_pose_affine(&slot->transform.pose);
    return vrc_traverse_mesh(slot->mesh, overlaps_in_world, collector);
}

void vrc_scene_visit_triangles(const vrc_scene *scene, const vrc_aabb *box, const vrc_filter *filter,
                               bool (*visit)(void *user, const vrc_scene_triangle *triangle), void *user)
{
    triangle_query q = {.obb.query.collector = {0, list_triangle, list_instance},
                        .obb.tests_aabbs = true,
                        .visit = visit,
                        .user = user};
    if (!visit || !vrc_read_aabb(box, &q.obb.bounds) || !vrc_begin_query(&q.obb.query, scene, filter)) return;
    const dvec3 half = d3_scale(d3_sub(d3_from(q.obb.bounds.max), d3_from(q.obb.bounds.min)), 0.5);
    vrc_set_obb_frame(&q.obb, affine_identity(), d3_add(d3_from(q.obb.bounds.min), half), d3_round(half));
    vrc_visit_instances_in_aabb(&q.obb.query, q.obb.bounds);
}

static bool push_triangle(void *list, const vrc_scene_triangle *triangle)
{
    vrc_top_k_push(list, triangle);
    return true;
}

static bool is_earlier_triangle(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_scene_triangle *a = first, *b = second;
    return vrc_triangle_order(a->instance, a->triangle) < vrc_triangle_order(b->instance, b->triangle);
}

size_t vrc_scene_triangles_in_box(const vrc_scene *scene, const vrc_aabb *box, const vrc_filter *filter,
                                  vrc_scene_triangle *triangles, size_t capacity, size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(triangles, sizeof *triangles, capacity, is_earlier_triangle);
    vrc_scene_visit_triangles(scene, box, filter, push_triangle, &list);
    return vrc_top_k_finish(&list, total);
}
