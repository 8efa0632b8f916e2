/* Boxes against a tree. */
#ifndef VRC_BVH_KERNEL_OBB_H
#define VRC_BVH_KERNEL_OBB_H

#include "bvh/kernel/vec3_soa.h"

/* The box must be finite, or it would touch the unused lanes too. */
VRC_INLINE reach box_node_test(const void *query, const float *node)
{
    const vrc_aabb *box = query;
    return (reach){vm_and(vp_at_most(node_lows(node), vp_splat(box->max)),
                          vp_at_most(vp_splat(box->min), node_highs(node))),
                   vf_splat(0)};
}

static uint32_t children_in_aabb(const float *node, const vrc_aabb *box)
{
    return vm_bits(box_node_test(box, node).lanes);
}

static uint32_t children_in_slabs(const float *node, const vrc_slab_set *slabs)
{
    vm lanes = box_node_test(&slabs->box, node).lanes;
    if (!vm_bits(lanes)) return 0;
    const vp middle = vp_scale(vp_add(node_lows(node), node_highs(node)), vf_splat(0.5f));
    const vp half = vp_sub(node_highs(node), middle);
    for (int i = 0; i < VRC_SLAB_COUNT; i++) {
        const vf at = vp_dot(middle, vp_splat(slabs->direction[i]));
        const vf within = vp_dot(half, vp_splat(v3_abs(slabs->direction[i])));
        lanes = vm_and(lanes, vm_and(vf_less_equal(vf_sub(at, within), vf_splat(slabs->high[i])),
                                     vf_less_equal(vf_splat(slabs->low[i]), vf_add(at, within))));
    }
    return vm_bits(lanes);
}

static void leaf_aabbs(const float *leaf, const vrc_query_transform *to_query, float *node)
{
    const seen_leaf seen = see_leaf(to_query, leaf);
    const vf grow = vf_select(used_lanes(leaf), seen.margin, vf_splat(-INFINITY));
    const vp low =
        vp_sub(vp_min(vp_min(seen.corner[0], seen.corner[1]), seen.corner[2]), (vp){grow, grow, grow});
    const vp high =
        vp_add(vp_max(vp_max(seen.corner[0], seen.corner[1]), seen.corner[2]), (vp){grow, grow, grow});
    const vf rows[6] = {low.x, high.x, low.y, high.y, low.z, high.z};
    for (size_t i = 0; i < 6; i++) vf_store(node + i * W, rows[i]);
}

static bool obb_triangles(const vrc_bvh *bvh, const vrc_obb_kernel_query *query, vrc_collector *collector)
{
    const vrc_aabb box = {v3_negate(query->half_size), query->half_size};
    walk_stack stack;
    for (walk w = begin_walk(bvh, &stack); next_leaf(&w, box_node_test, &query->local, 0);) {
        float boxes[6 * VRC_LANES];
        leaf_aabbs(current_leaf(&w), &query->to_query, boxes);
        if (!visit_lanes(collector, current_leaf(&w), children_in_aabb(boxes, &box))) return false;
    }
    return true;
}

static bool aabb_instances(const vrc_bvh *bvh, const vrc_aabb *box, vrc_collector *collector)
{
    walk_stack stack;
    for (walk w = begin_instance_walk(bvh, &stack); next_leaf(&w, box_node_test, box, 0);)
        if (!collector->visit_instance(collector, current_instance(&w))) return false;
    return true;
}

#endif
