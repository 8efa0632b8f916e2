#include "scene/near_triangles.h"

#include "scene/capsule_query.h"
#include "scene/inside.h"

typedef struct near_query {
    vrc_scene_capsule_query base;
    vrc_near_visitor *visit;
    void *user;
    double margin; /* Added to the visitor's limit. */
} near_query;

static bool is_one_way(const vrc_query *query)
{
    return query->scene->cold[query->instance.index].flags & VRC_INSTANCE_ONE_WAY;
}

static bool visit_candidate(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                            float lower_bound)
{
    const near_query *q = (near_query *)collector;
    const vrc_query *query = &q->base.query;
    if (!vrc_accepts(query, triangle_index)) return true;
    const vrc_instance_transform *transform = &query->slot->transform;
    vrc_near_triangle triangle = {vrc_world_triangle(transform, corners), triangle_index, query->instance,
                                  transform->radius, is_one_way(query)};
    if (triangle.is_one_way && transform->is_mirrored)
        triangle.corners = (vrc_triangle){triangle.corners.a, triangle.corners.c, triangle.corners.b};
    const double limit = q->visit(q->user, &triangle, lower_bound);
    collector->limit = float_min(collector->limit, (float)(limit + q->margin));
    return limit >= 0;
}

/* Covers the rounding to floats of the region, its motion and the triangles' corners near it. */
static double rounding_margin(vrc_region region, dvec3 motion)
{
    return 8 * FLT_EPSILON *
           (double_max(d3_max_abs(region.a), d3_max_abs(region.b)) + region.radius + d3_max_abs(motion));
}

static bool begin_query(near_query *q, const vrc_scene *scene, const vrc_filter *filter, vrc_region region,
                        dvec3 motion)
{
    q->margin = rounding_margin(region, motion);
    region.radius += q->margin;
    const vrc_capsule capsule = vrc_region_round(region);
    return vrc_begin_capsule_query(&q->base, scene, &capsule, d3_round(motion), filter);
}

void vrc_visit_near_triangles(const vrc_scene *scene, const vrc_filter *filter, vrc_region region,
                              vrc_near_visitor *visit, void *user)
{
    near_query q;
    q.visit = visit, q.user = user;
    if (begin_query(&q, scene, filter, region, d3(0, 0, 0)))
        vrc_query_nearby(&q.base, q.base.capsule.radius, visit_candidate);
}

void vrc_visit_swept_triangles(const vrc_scene *scene, const vrc_filter *filter, vrc_region region,
                               dvec3 motion, vrc_near_visitor *visit, void *user)
{
    near_query q;
    q.visit = visit, q.user = user;
    if (!begin_query(&q, scene, filter, region, motion)) return;
    q.margin = FLT_EPSILON;
    vrc_query_swept(&q.base, visit_candidate);
}

typedef struct solid_query {
    vrc_query query;
    vrc_vec3 point;
    vrc_instance found;
} solid_query;

static bool accepts_nearest_triangle(const solid_query *q)
{
    const vrc_filter only = {.struct_size = sizeof only, .only = q->query.instance};
    vrc_hit nearest;
    return !q->query.filter.accept ||
           (vrc_scene_closest_point(q->query.scene, q->point, INFINITY, &only, &nearest) &&
            vrc_accepts(&q->query, nearest.triangle));
}

static bool test_solid(vrc_collector *collector, uint32_t index)
{
    solid_query *q = (solid_query *)collector;
    if (index > q->found.index || !vrc_enter_instance(&q->query, index)) return true;
    if (vrc_instance_contains(q->query.scene, q->query.instance, d3_from(q->point)) &&
        !is_one_way(&q->query) && accepts_nearest_triangle(q))
        q->found = q->query.instance;
    return true;
}

bool vrc_find_solid_at(const vrc_scene *scene, const vrc_filter *filter, vrc_vec3 point, vrc_instance *solid)
{
    solid_query q = {
        .query.collector.visit_instance = test_solid, .point = point, .found.index = VRC_NO_SLOT};
    vrc_aabb box;
    if (vrc_read_aabb(&(vrc_aabb){point, point}, &box) && vrc_begin_query(&q.query, scene, filter))
        vrc_visit_instances_in_aabb(&q.query, box);
    if (solid) *solid = q.found;
    return q.found.index != VRC_NO_SLOT;
}

vrc_aabb vrc_instance_bounds(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance)->transform.bounds;
}
