/* The distance between two instances. Each triangle of the smaller mesh is a convex query on the other, and
 * so is each AABB of its BVH, to cull what cannot beat the best pair so far. */
#include "scene/convex_query.h"
#include "shape/surface_distance.h"

/* A box that has this many candidates is not culled: its children's queries are smaller. */
enum { MAX_BOX_CANDIDATES = 24, SEED_ITERATIONS = 4 };

typedef struct distance_query {
    vrc_collector collector; /* Of the outer traversal. */
    const vrc_scene *scene;
    vrc_filter filter; /* Passes only the inner instance. */
    vrc_instance outer;
    affine pose; /* Of the outer instance. */
    float outer_radius;
    double limit;   /* The best distance so far, or an upper bound on it. */
    uint64_t order; /* The best pair's triangle indices, which break a tie. */
    dvec3 on_outer, on_inner;
} distance_query;

#define NO_PAIR UINT64_MAX

typedef struct inner_query {
    vrc_scene_convex_query convex;
    distance_query *pair;
    uint32_t outer_triangle;
    int candidate_count;
} inner_query;

static bool query_inner(inner_query *inner, const distance_query *q, const vrc_dconvex *shape,
                        vrc_triangle_visit *visit)
{
    return vrc_begin_convex_query(&inner->convex, q->scene, shape, v3(0, 0, 0), &q->filter) &&
           !vrc_query_nearby(
               &inner->convex.base,
               (float)double_min((inner->convex.base.capsule.radius + q->limit) * (1 + FLT_EPSILON), FLT_MAX),
               visit);
}

static vrc_surface_pair closest_on_surfaces(const vrc_dconvex *shape, const vrc_convex_candidate *candidate,
                                            const vrc_closest_points *closest)
{
    vrc_piece inner = {.radius = candidate->obstacle.radius}, outer = {.radius = shape->radius};
    for (int i = 0; i < 3; i++) {
        inner.corner[i] = candidate->obstacle.triangle.corner[i];
        outer.corner[i] = affine_point(&shape->hull.map, d3_from(shape->hull.points[i]));
    }
    return vrc_closest_on_surfaces(&inner, &outer, closest);
}

static bool test_pair(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                      float lower_bound)
{
    (void)lower_bound;
    const inner_query *inner = (inner_query *)collector;
    distance_query *q = inner->pair;
    const vrc_scene_capsule_query *base = &inner->convex.base;
    vrc_convex_candidate candidate;
    vrc_closest_points closest;
    /* The margin lets a tie through, whatever the rounding of this sum. */
    if (!vrc_load_convex_candidate(&inner->convex, corners, &candidate) ||
        !vrc_dhull_distance(&inner->convex.shape->hull, &candidate.hull,
                            (q->limit + candidate.radius) * (1 + 0x1p-40), &closest))
        return true;
    const vrc_surface_pair pair = closest_on_surfaces(inner->convex.shape, &candidate, &closest);
    const double distance = pair.distance;
    const uint64_t order = (uint64_t)inner->outer_triangle << 32 | triangle_index;
    if (distance > q->limit || (distance == q->limit && order >= q->order) ||
        !vrc_accepts(&base->query, triangle_index) ||
        (q->filter.accept && !q->filter.accept(q->filter.user, q->outer, inner->outer_triangle)))
        return true;
    q->limit = distance, q->order = order;
    q->on_inner = d3_add(base->capsule.center, pair.on_first);
    q->on_outer = d3_add(base->capsule.center, pair.on_second);
    collector->limit =
        float_min(collector->limit, (float)((base->capsule.radius + distance) * (1 + FLT_EPSILON)));
    return true;
}

static bool visit_outer_triangle(vrc_collector *collector, const vrc_triangle *corners,
                                 uint32_t triangle_index, float lower_bound)
{
    (void)lower_bound;
    distance_query *q = (distance_query *)collector;
    const vrc_vec3 points[3] = {corners->a, corners->b, corners->c};
    vrc_dconvex shape;
    inner_query inner;
    inner.pair = q, inner.outer_triangle = triangle_index;
    if (vrc_make_dconvex(points, 3, q->outer_radius, &q->pose, &shape))
        query_inner(&inner, q, &shape, test_pair);
    return true;
}

/* Stops the traversal at a triangle that may be within the limit of the box. */
static bool test_box(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                     float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    inner_query *inner = (inner_query *)collector;
    vrc_convex_candidate candidate;
    return ++inner->candidate_count < MAX_BOX_CANDIDATES &&
           vrc_load_convex_candidate(&inner->convex, corners, &candidate) &&
           !vrc_dhulls_are_within(&inner->convex.shape->hull, &candidate.hull,
                                  (inner->pair->limit + candidate.radius) * (1 + FLT_EPSILON));
}

static bool is_box_near(const vrc_collector *collector, const vrc_aabb *box)
{
    distance_query q = *(const distance_query *)collector;
    const dvec3 half = d3_scale(d3_sub(d3_from(box->max), d3_from(box->min)), 0.5);
    const affine map = {d3_scale(q.pose.x, half.x), d3_scale(q.pose.y, half.y), d3_scale(q.pose.z, half.z),
                        affine_point(&q.pose, d3_add(d3_from(box->min), half))};
    vrc_dconvex shape;
    inner_query inner;
    inner.pair = &q, inner.candidate_count = 0;
    if (!vrc_make_dconvex_box(&map, &shape)) return true;
    shape.radius = q.outer_radius;
    return query_inner(&inner, &q, &shape, test_box);
}

/* An upper bound on the distance, from closest points on each instance in turn. The outer traversal is in no
 * order of distance, so it needs a good bound from the start. */
static double estimate_distance(const distance_query *q)
{
    vrc_filter filters[2] = {q->filter, q->filter};
    filters[1].only = q->outer;
    vrc_hit hit = {.position = d3_round(q->pose.origin)};
    double distance = INFINITY;
    for (int i = 0; i < SEED_ITERATIONS; i++) {
        const vrc_vec3 from = hit.position;
        if (!vrc_scene_closest_point(q->scene, from, INFINITY, &filters[i % 2], &hit)) return INFINITY;
        distance = d3_length(d3_sub(d3_from(hit.position), d3_from(from))) +
                   4 * FLT_EPSILON * (v3_max_abs(from) + v3_max_abs(hit.position));
    }
    return distance;
}

bool vrc_scene_instances_distance(const vrc_scene *scene, vrc_instance a, vrc_instance b, float max_distance,
                                  const vrc_filter *filter, float *distance, vrc_vec3 *on_a, vrc_vec3 *on_b)
{
    vrc_query query;
    const vrc_instance_hot *first = vrc_find_slot(scene, a), *second = vrc_find_slot(scene, b);
    if (!first || !second || first == second || !(max_distance >= 0) ||
        vrc_read_filter(filter, &query.filter, NULL) != VRC_OK)
        return false;
    query.scene = scene, query.single_instance = VRC_NO_SLOT;
    query.filter.flags &= VRC_FILTER_SENSORS;
    if (!first->mesh->triangle_count || !second->mesh->triangle_count ||
        !vrc_enter_instance(&query, a.index) || !vrc_enter_instance(&query, b.index))
        return false;

    const uint32_t count_a = first->mesh->triangle_count, count_b = second->mesh->triangle_count;
    const bool is_a_outer = count_a != count_b ? count_a < count_b : a.index < b.index;
    const vrc_instance_hot *outer = is_a_outer ? first : second;
    distance_query q = {.collector = {.visit_triangle = visit_outer_triangle},
                        .scene = scene,
                        .filter = query.filter,
                        .outer = is_a_outer ? a : b,
                        .pose = vrc_pose_affine(&outer->transform.pose),
                        .outer_radius = outer->transform.radius,
                        .order = NO_PAIR};
    q.filter.only = is_a_outer ? b : a;
    /* A distance that rounds to the maximum is within it. */
    q.limit = max_distance * (1 + (double)FLT_EPSILON);
    if (!is_box_near(&q.collector, &outer->mesh->bounds)) return false;
    q.limit = double_min(q.limit, estimate_distance(&q));
    vrc_traverse_mesh(outer->mesh, is_box_near, &q.collector);
    if (q.order == NO_PAIR || (float)q.limit > max_distance) return false;
    if (distance) *distance = (float)q.limit;
    if (on_a) *on_a = d3_round(is_a_outer ? q.on_outer : q.on_inner);
    if (on_b) *on_b = d3_round(is_a_outer ? q.on_inner : q.on_outer);
    return true;
}
