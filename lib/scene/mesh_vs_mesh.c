/* Mesh against mesh: the intersecting triangles of two instances, tested exactly in world space. */
#include "core/top_k.h"
#include "mesh/triangle_pairs.h"
#include "scene/query.h"

typedef struct pair_query {
    vrc_pair_query base;
    const vrc_instance_transform *transforms[2];
    vrc_instance instances[2];
    vrc_filter filter;
    vrc_top_k *list; /* NULL if the first pair ends the traversal. */

    /* The triangle that candidates are tested against. */
    int side;
    uint32_t triangle_index;
    vrc_triangle in_world;
} pair_query;

/* The exact test uses corners that were rounded in world space, so the margin also covers that rounding. */
static vrc_pair_side make_side(const vrc_mesh *mesh, const vrc_instance_transform *from,
                               const vrc_instance_transform *to)
{
    const affine pose = vrc_pose_affine(&from->pose), other = vrc_pose_affine(&to->pose);
    const affine from_world = affine_inverse(&other), map = affine_then(&pose, &from_world);
    const double max_term =
        (d3_max_abs(map.x) + d3_max_abs(map.y) + d3_max_abs(map.z)) * aabb_max_abs(mesh->bounds);
    const float world_size = aabb_max_abs(from->bounds) * to->largest_stretch;
    return (vrc_pair_side){mesh, map, vrc_make_query_transform(&map, (float)max_term, world_size),
                           (float)(d3_length(pose.x) + d3_length(pose.y) + d3_length(pose.z))};
}

static void begin_triangle(vrc_pair_query *base, int side, const vrc_triangle *corners,
                           uint32_t triangle_index)
{
    pair_query *q = (pair_query *)base;
    q->side = side;
    q->triangle_index = triangle_index;
    q->in_world = vrc_world_triangle(q->transforms[side], corners);
}

static bool accepts(const pair_query *q, int side, uint32_t triangle_index)
{
    return !q->filter.accept || q->filter.accept(q->filter.user, q->instances[side], triangle_index);
}

static bool test_candidate(vrc_pair_query *base, const vrc_triangle *corners, uint32_t triangle_index)
{
    const pair_query *q = (pair_query *)base;
    const vrc_triangle in_world = vrc_world_triangle(q->transforms[!q->side], corners);
    const vrc_triangle_pair pair = {q->side ? triangle_index : q->triangle_index,
                                    q->side ? q->triangle_index : triangle_index};
    if (!vrc_triangle_triangle(&q->in_world, &in_world) || !accepts(q, 0, pair.a) || !accepts(q, 1, pair.b))
        return true;
    if (!q->list) return false;
    vrc_top_k_push(q->list, &pair);
    return true;
}

/* If `list` is NULL, returns whether any pair intersects. */
static bool find_pairs(const vrc_scene *scene, vrc_instance a, vrc_instance b, const vrc_filter *filter,
                       vrc_top_k *list)
{
    vrc_query query;
    if (a.index == b.index || !vrc_begin_query(&query, scene, filter)) return false;
    query.single_instance = VRC_NO_SLOT;
    pair_query q = {.base = {.begin_triangle = begin_triangle, .visit_candidate = test_candidate},
                    .instances = {a, b},
                    .filter = query.filter,
                    .list = list};
    for (int i = 0; i < 2; i++) {
        const vrc_instance_hot *slot = vrc_find_slot(scene, q.instances[i]);
        if (!slot || !slot->mesh->triangle_count || !vrc_enter_instance(&query, q.instances[i].index))
            return false;
        q.base.sides[i].mesh = slot->mesh;
        q.transforms[i] = &slot->transform;
    }
    if (!aabb_overlaps(vrc_aabb_with_margin(q.transforms[0]->bounds), q.transforms[1]->bounds)) return false;
    for (int i = 0; i < 2; i++)
        q.base.sides[i] = make_side(q.base.sides[i].mesh, q.transforms[i], q.transforms[!i]);
    return !vrc_visit_triangle_pairs(&q.base);
}

bool vrc_scene_instances_intersect(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                   const vrc_filter *filter)
{
    return find_pairs(scene, a, b, filter, NULL);
}

static bool is_earlier_pair(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_triangle_pair *p = first, *q = second;
    return p->a != q->a ? p->a < q->a : p->b < q->b;
}

size_t vrc_scene_intersecting_triangles(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                        const vrc_filter *filter, vrc_triangle_pair *pairs, size_t capacity,
                                        size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(pairs, sizeof *pairs, capacity, is_earlier_pair);
    find_pairs(scene, a, b, filter, &list);
    return vrc_top_k_finish(&list, total);
}
