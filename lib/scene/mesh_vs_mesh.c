/* Mesh against mesh: the intersecting triangles of two instances, tested exactly in world space, and an
 * instance inside a solid. */
#include "core/top_k.h"
#include "mesh/triangle_pairs.h"
#include "scene/capsule_query.h"
#include "scene/holes.h"

typedef struct pair_query {
    vrc_pair_query base;
    const vrc_instance_transform *transforms[2];
    vrc_instance instances[2];
    vrc_filter filter;
    vrc_top_k *list; /* NULL if the first pair ends the traversal. */
    bool has_pair;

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

static vrc_triangle_pair make_pair(int side, uint32_t of_side, uint32_t of_other)
{
    return side ? (vrc_triangle_pair){of_other, of_side} : (vrc_triangle_pair){of_side, of_other};
}

/* Returns false to end the traversal. */
static bool add_pair(pair_query *q, vrc_triangle_pair pair)
{
    if (!accepts(q, 0, pair.a) || !accepts(q, 1, pair.b)) return true;
    q->has_pair = true;
    if (q->list) vrc_top_k_push(q->list, &pair);
    return q->list != NULL;
}

static bool test_candidate(vrc_pair_query *base, const vrc_triangle *corners, uint32_t triangle_index)
{
    pair_query *q = (pair_query *)base;
    const vrc_triangle in_world = vrc_world_triangle(q->transforms[!q->side], corners);
    return !vrc_triangle_triangle(&q->in_world, &in_world) ||
           add_pair(q, make_pair(q->side, q->triangle_index, triangle_index));
}

typedef struct round_query {
    vrc_scene_capsule_query base;
    pair_query *pairs; /* Its side is the round one. */
} round_query;

static bool test_against_round(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                               float lower_bound)
{
    (void)lower_bound;
    const round_query *q = (round_query *)collector;
    const vrc_dcapsule *capsule = &q->base.capsule;
    vrc_solid_candidate other;
    if (vrc_mesh_is_round(q->base.query.slot->mesh)) {
        if (!vrc_load_solid(&q->base, &other)) return true;
    } else {
        if (!vrc_load_candidate(&q->base, corners, &other.triangle)) return true;
        other.closest = vrc_dcapsule_closest_points(capsule, &other.triangle);
    }
    return !vrc_is_touching(capsule, &other.closest) ||
           add_pair(q->pairs, make_pair(q->pairs->side, 0, triangle_index));
}

/* A round instance is a capsule query on the other one. */
static void find_pairs_with_round(const vrc_scene *scene, pair_query *q, int side)
{
    const vrc_triangle axis = vrc_round_triangle(q->base.sides[side].mesh);
    const vrc_triangle ends = vrc_world_triangle(q->transforms[side], &axis);
    const vrc_capsule capsule = {ends.a, ends.b, q->transforms[side]->radius};
    const vrc_filter other = {
        .struct_size = sizeof other, .only = q->instances[!side], .flags = VRC_FILTER_SENSORS};
    round_query query = {.pairs = q};
    q->side = side;
    if (!vrc_begin_capsule_query(&query.base, scene, &capsule, v3(0, 0, 0), &other)) return;
    query.base.is_list = true;
    vrc_query_nearby(&query.base, capsule.radius, test_against_round);
}

typedef struct inside_search {
    vrc_collector collector;
    vrc_query solid; /* Its current instance is the one that may hold the other. */
    const pair_query *pairs;
    int side; /* The one that may be inside the other. */
    affine to_world;
    uint32_t inner, outer; /* The lowest triangle that is inside, and the one that leads out from it. */
} inside_search;

static bool is_near_solid(const vrc_collector *collector, const vrc_aabb *box)
{
    const inside_search *search = (const inside_search *)collector;
    return aabb_overlaps(aabb_expanded(vrc_transformed_aabb(&search->to_world, *box),
                                       search->pairs->transforms[search->side]->radius),
                         search->pairs->transforms[!search->side]->bounds);
}

/* The surfaces do not meet, so one corner tells where a triangle is, unless it reaches through a hole. */
static bool is_triangle_inside(const inside_search *search, const vrc_triangle *corners, vrc_exit *way_out)
{
    const vrc_instance_transform *xf = search->pairs->transforms[search->side];
    const dvec3 corner = affine_point(&search->to_world, d3_from(corners->a));
    if (vrc_find_exit(search->solid.scene, search->solid.instance, corner, way_out)) return true;
    vrc_dtriangle triangle;
    vrc_dhull hull;
    vrc_make_world_dtriangle(xf, corners, corner, &triangle);
    vrc_dhull_of_triangle(&triangle, &hull);
    return vrc_find_exit_by_hole(&search->solid, &(vrc_query_shape){corner, &hull, xf->radius}, way_out);
}

static bool test_inside(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                        float lower_bound)
{
    (void)lower_bound;
    inside_search *search = (inside_search *)collector;
    const pair_query *q = search->pairs;
    vrc_exit way_out;
    if (triangle_index < search->inner && is_triangle_inside(search, corners, &way_out) &&
        accepts(q, search->side, triangle_index) && accepts(q, !search->side, way_out.triangle))
        search->inner = triangle_index, search->outer = way_out.triangle;
    return true;
}

/* Each triangle is tried, because a mesh may have several pieces. */
static void find_pair_inside(const vrc_scene *scene, pair_query *q, int side)
{
    if (!vrc_mesh_is_solid(q->base.sides[!side].mesh)) return;
    inside_search search = {
        {.visit_triangle = test_inside},
        {.scene = scene, .slot = vrc_find_slot(scene, q->instances[!side]), .instance = q->instances[!side]},
        q,
        side,
        vrc_pose_affine(&q->transforms[side]->pose),
        VRC_NO_TRIANGLE,
        0};
    vrc_traverse_mesh(q->base.sides[side].mesh, is_near_solid, &search.collector);
    if (search.inner != VRC_NO_TRIANGLE) add_pair(q, make_pair(side, search.inner, search.outer));
}

/* Returns whether any pair intersects. `list` may be NULL. */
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
    const bool is_b_round = vrc_mesh_is_round(q.base.sides[1].mesh);
    if (is_b_round || vrc_mesh_is_round(q.base.sides[0].mesh)) {
        find_pairs_with_round(scene, &q, is_b_round);
    } else {
        for (int i = 0; i < 2; i++)
            q.base.sides[i] = make_side(q.base.sides[i].mesh, q.transforms[i], q.transforms[!i]);
        vrc_visit_triangle_pairs(&q.base);
    }
    for (int i = 0; i < 2 && !q.has_pair; i++) find_pair_inside(scene, &q, i);
    return q.has_pair;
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
