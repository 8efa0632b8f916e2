#include "scene/near_triangles.h"

#include "scene/capsule_query.h"

typedef struct near_query {
    vrc_scene_capsule_query base;
    vrc_near_visitor *visit;
    void *user;
    double margin; /* Added to the visitor's limit. */
} near_query;

static bool visit_candidate(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                            float lower_bound)
{
    const near_query *q = (near_query *)collector;
    const vrc_query *query = &q->base.query;
    if (!vrc_accepts(query, triangle_index)) return true;
    const vrc_scene_triangle triangle = {vrc_world_triangle(&query->slot->transform, corners), triangle_index,
                                         query->instance};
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
