/* Distance queries on a BVH: the candidates within a limit of a point or of a capsule's axis. */
#ifndef VRC_BVH_KERNEL_CAPSULE_DISTANCE_H
#define VRC_BVH_KERNEL_CAPSULE_DISTANCE_H

#include "bvh/kernel/separating_plane.h"

typedef struct distance_query {
    const vrc_local_capsule *capsule;
    segment segment;
    float to_world; /* Times a local distance, a lower bound on the world distance. */
    float limit;
} distance_query;

VRC_INLINE distance_query make_distance_query(const vrc_capsule_query *query, float limit)
{
    return (distance_query){&query->local, make_segment(query->local.half_axis),
                            1 / query->local.largest_stretch, limit};
}

/* The distance that a plane guarantees, less the margin. Zero if the plane does not separate. */
VRC_INLINE vf distance_lower_bound(separating_plane s, vf margin)
{
    const vf distance = vf_sub(vf_mul(vf_div(s.separation, s.length), vf_splat(1 - VRC_AABB_MARGIN)), margin);
    return vf_select(vf_less(vf_splat(0), distance), distance, vf_splat(0));
}

VRC_INLINE lane_hits near_node_test(const distance_query *q, bool has_axis, const float *node)
{
    /* The capsule's AABB is the tighter test for a long capsule, and under non-uniform scale. */
    const vrc_local_capsule *p = q->capsule;
    const vrc_vec3 half = v3_add(v3_add_scaled(v3_abs(p->half_axis), p->stretch, q->limit),
                                 v3(p->margin, p->margin, p->margin));
    const vrc_vec3 finite = v3_min(half, v3(1e30f, 1e30f, 1e30f));
    const vm overlaps = vm_and(vf3_less_equal(node_min(node), vf3_splat(v3_add(p->center, finite))),
                               vf3_less_equal(vf3_splat(v3_sub(p->center, finite)), node_max(node)));
    const separating_plane s = separate_aabbs(&q->segment, has_axis, vf3_splat(p->center), node);
    const vf lower_bound = vf_mul(distance_lower_bound(s, vf_splat(p->margin)), vf_splat(q->to_world));
    return (lane_hits){vm_and(overlaps, vf_less_equal(lower_bound, vf_splat(q->limit))), lower_bound};
}

VRC_INLINE lane_hits near_point_node_test(const void *q, const float *node)
{
    return near_node_test(q, false, node);
}
VRC_INLINE lane_hits near_axis_node_test(const void *q, const float *node)
{
    return near_node_test(q, true, node);
}

VRC_INLINE lane_hits near_leaf_test(const vrc_capsule_query *query, const segment *s, bool has_axis,
                                    const float *leaf, float limit)
{
    leaf_triangles tris;
    load_leaf_triangles(&tris, &query->to_query, leaf);
    compute_inverse_lengths(&tris);
    vf3 guess = tris.transformed.corner[0];
    lane_hits hits = {used_lanes(leaf), vf_splat(0)};
    for (int i = 0; i < (has_axis ? 2 : 1) && vm_bits(hits.lanes); i++) {
        const separating_plane plane = separate_triangles(s, has_axis, vf3_splat(v3(0, 0, 0)), &tris, &guess);
        hits.lower_bound = vf_max(hits.lower_bound, distance_lower_bound(plane, tris.transformed.margin));
        hits.lanes = vm_and(hits.lanes, vf_less_equal(hits.lower_bound, vf_splat(limit)));
    }
    return hits;
}

VRC_INLINE bool find_near_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, bool has_axis,
                                    vrc_collector *collector)
{
    distance_query q = make_distance_query(query, collector->limit);
    const segment world_segment = make_segment(query->half_axis);
    traversal_stack stack;
    traversal t = begin_traversal(bvh, &stack);
    while (has_axis ? next_leaf(&t, near_axis_node_test, &q, q.limit)
                    : next_leaf(&t, near_point_node_test, &q, q.limit)) {
        const float *leaf = current_leaf(&t);
        if (!visit_nearest_lanes(collector, leaf,
                                 near_leaf_test(query, &world_segment, has_axis, leaf, q.limit)))
            return false;
        q.limit = collector->limit;
    }
    return true;
}

static bool near_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    if (VRC_SMALL_KERNEL) return find_near_triangles(bvh, query, query->has_axis, collector);
    return query->has_axis ? find_near_triangles(bvh, query, true, collector)
                           : find_near_triangles(bvh, query, false, collector);
}

static bool near_instances(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    distance_query q = make_distance_query(query, collector->limit);
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(bvh, &stack);
         next_leaf(&t, near_axis_node_test, &q, q.limit);) {
        if (!collector->visit_instance(collector, current_instance(&t))) return false;
        q.limit = collector->limit;
    }
    return true;
}

#endif
