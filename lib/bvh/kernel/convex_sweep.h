/* Convex shape casts through a mesh's BVH. The shape's bounding capsule culls, and so does each of its slabs:
 * the shape can touch an object only while their intervals along the slab's normal overlap. */
#ifndef VRC_BVH_KERNEL_CONVEX_SWEEP_H
#define VRC_BVH_KERNEL_CONVEX_SWEEP_H

#include "bvh/kernel/capsule_sweep.h"
#include "bvh/swept_slabs.h"

typedef struct convex_sweep {
    const slab_ray *aabb; /* Of the bounding capsule. */
    uint32_t count;
    vrc_swept_slab in_mesh[VRC_SWEPT_SLABS];
} convex_sweep;

/* The fractions of the motion between which each lane may be touched. */
typedef struct lane_intervals {
    vf enter, leave;
} lane_intervals;

/* A normal's coordinates sum to less than 2, so twice the transform's margin covers its error. */
VRC_INLINE vrc_swept_slab slab_in_mesh(const vrc_swept_slab *slab, const vrc_query_transform *to_query)
{
    const float(*m)[4] = to_query->rows;
    float along[4];
    for (int i = 0; i < 4; i++) along[i] = v3_dot(slab->normal, v3(m[0][i], m[1][i], m[2][i]));
    const float margin = 2 * to_query->margin;
    return (vrc_swept_slab){v3(along[0], along[1], along[2]), slab->low - along[3] - margin,
                            slab->high - along[3] + margin, slab->slope};
}

/* `low` and `high` bound each lane's dot products with the slab's normal. */
VRC_INLINE lane_intervals clip_to_slab(lane_intervals in, const vrc_swept_slab *slab, vf low, vf high)
{
    const vf slope = vf_splat(slab->slope);
    const vf a = vf_mul(vf_sub(low, vf_splat(slab->high)), slope),
             b = vf_mul(vf_sub(high, vf_splat(slab->low)), slope);
    return (lane_intervals){vf_max(in.enter, vf_min(a, b)), vf_min(in.leave, vf_max(a, b))};
}

VRC_INLINE lane_hits hits_within(vm lanes, lane_intervals in)
{
    return (lane_hits){vm_and(lanes, vf_less_equal(in.enter, in.leave)), in.enter};
}

VRC_INLINE lane_hits convex_node_test(const void *query, const float *node)
{
    const convex_sweep *s = query;
    lane_intervals in = {slab_entry(s->aabb, node), slab_exit(s->aabb, node)};
    const vm lanes = vf_less_equal(in.enter, in.leave);
    if (!vm_bits(lanes)) return (lane_hits){lanes, in.enter};
    const vf3 middle = vf3_scale(vf3_add(node_min(node), node_max(node)), vf_splat(0.5f));
    const vf3 half = vf3_sub(node_max(node), middle);
    for (const vrc_swept_slab *slab = s->in_mesh; slab < s->in_mesh + s->count; slab++) {
        const vf at = vf3_dot(middle, vf3_splat(slab->normal)),
                 within = vf3_dot(half, vf3_splat(v3_abs(slab->normal)));
        in = clip_to_slab(in, slab, vf_sub(at, within), vf_add(at, within));
    }
    return hits_within(lanes, in);
}

VRC_INLINE lane_intervals clip_triangles(lane_intervals in, const vrc_swept_slab *slab,
                                         const transformed_leaf *leaf)
{
    const vf3 normal = vf3_splat(slab->normal);
    const vf a = vf3_dot(leaf->corner[0], normal), b = vf3_dot(leaf->corner[1], normal),
             c = vf3_dot(leaf->corner[2], normal);
    const vf margin = vf_add(leaf->margin, leaf->margin);
    return clip_to_slab(in, slab, vf_sub(vf_min(vf_min(a, b), c), margin),
                        vf_add(vf_max(vf_max(a, b), c), margin));
}

/* Visits the nearest lane first. The slab that its exact test adds often culls the others. */
VRC_INLINE bool visit_convex_leaf(const vrc_capsule_query *query, const leaf_sweep *in_leaves,
                                  convex_sweep *s, const float *leaf, vrc_collector *collector)
{
    const vrc_swept_slabs *slabs = query->slabs;
    const transformed_leaf triangles = transform_leaf(&query->to_query, leaf);
    lane_intervals in = {vf_splat(0), vf_splat(collector->limit)};
    for (uint32_t i = 0; i < s->count; i++) in = clip_triangles(in, &slabs->slabs[i], &triangles);
    vm lanes = hits_within(used_lanes(leaf), in).lanes;
    if (!vm_bits(lanes)) return true;
    const lane_hits capsule = swept_leaf_test(query, in_leaves, true, leaf, collector->limit);
    lanes = vm_and(lanes, capsule.lanes);
    in.enter = vf_max(in.enter, capsule.lower_bound);

    for (;;) {
        const lane_hits hits = hits_within(lanes, in);
        if (!vm_bits(hits.lanes)) return true;
        vi keys = keys_of(hits);
        const size_t lane = (size_t)(pop_min_key(&keys) & LANE_BITS);
        float lower_bound[VRC_LANES];
        vf_store(lower_bound, in.enter);
        const uint32_t serial = slabs->added;
        if (!visit_lane(collector, leaf, lane, lower_bound[lane])) return false;
        lanes = vi_less(keys, vi_splat(NO_KEY));
        in.leave = vf_min(in.leave, vf_splat(collector->limit));
        if (slabs->added == serial) continue;
        const uint32_t newest = vrc_slab_index(serial);
        s->in_mesh[newest] = slab_in_mesh(&slabs->slabs[newest], &query->to_query);
        s->count = vrc_slab_count(slabs);
        in = clip_triangles(in, &slabs->slabs[newest], &triangles);
    }
}

static bool swept_convex_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query,
                                   vrc_collector *collector)
{
    convex_sweep s;
    sweep capsule = make_sweep(query, collector->limit);
    s.aabb = &capsule.slabs;
    s.count = vrc_slab_count(query->slabs);
    for (uint32_t i = 0; i < s.count; i++)
        s.in_mesh[i] = slab_in_mesh(&query->slabs->slabs[i], &query->to_query);
    const leaf_sweep in_leaves = make_leaf_sweep(query);
    traversal_stack stack;
    for (traversal t = begin_traversal(bvh, &stack);
         next_leaf(&t, convex_node_test, &s, capsule.slabs.end);) {
        if (!visit_convex_leaf(query, &in_leaves, &s, current_leaf(&t), collector)) return false;
        capsule.slabs.end = collector->limit;
    }
    return true;
}

static bool swept_shape_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query,
                                  vrc_collector *collector)
{
    return query->slabs ? swept_convex_triangles(bvh, query, collector)
                        : swept_triangles(bvh, query, collector);
}

#endif
