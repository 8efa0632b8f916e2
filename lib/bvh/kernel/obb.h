/* OBB, AABB and slab set overlap queries on a BVH. */
#ifndef VRC_BVH_KERNEL_OBB_H
#define VRC_BVH_KERNEL_OBB_H

#include "bvh/kernel/vec3_soa.h"

/* The AABB must be finite, or it would overlap the unused lanes too. */
VRC_INLINE lane_hits aabb_node_test(const void *query, const float *node)
{
    const vrc_aabb *box = query;
    return (lane_hits){vm_and(vf3_less_equal(node_min(node), vf3_splat(box->max)),
                              vf3_less_equal(vf3_splat(box->min), node_max(node))),
                       vf_splat(0)};
}

static uint32_t children_in_aabb(const float *node, const vrc_aabb *box)
{
    return vm_bits(aabb_node_test(box, node).lanes);
}

static uint32_t children_in_slabs(const float *node, const vrc_slab_set *slabs)
{
    vm lanes = aabb_node_test(&slabs->box, node).lanes;
    if (!vm_bits(lanes)) return 0;
    const vf3 middle = vf3_scale(vf3_add(node_min(node), node_max(node)), vf_splat(0.5f));
    const vf3 half = vf3_sub(node_max(node), middle);
    for (int i = 0; i < VRC_SLAB_COUNT; i++) {
        const vf at = vf3_dot(middle, vf3_splat(slabs->direction[i]));
        const vf within = vf3_dot(half, vf3_splat(v3_abs(slabs->direction[i])));
        lanes = vm_and(lanes, vm_and(vf_less_equal(vf_sub(at, within), vf_splat(slabs->high[i])),
                                     vf_less_equal(vf_splat(slabs->low[i]), vf_add(at, within))));
    }
    return vm_bits(lanes);
}

static void leaf_aabbs(const float *leaf, const vrc_query_transform *to_query, float *node)
{
    const transformed_leaf transformed = transform_leaf(to_query, leaf);
    const vf grow = vf_select(used_lanes(leaf), transformed.margin, vf_splat(-INFINITY));
    const vf3 low =
        vf3_sub(vf3_min(vf3_min(transformed.corner[0], transformed.corner[1]), transformed.corner[2]),
                (vf3){grow, grow, grow});
    const vf3 high =
        vf3_add(vf3_max(vf3_max(transformed.corner[0], transformed.corner[1]), transformed.corner[2]),
                (vf3){grow, grow, grow});
    const vf rows[6] = {low.x, high.x, low.y, high.y, low.z, high.z};
    for (size_t i = 0; i < 6; i++) vf_store(node + i * W, rows[i]);
}

static bool obb_triangles(const vrc_bvh *bvh, const vrc_obb_kernel_query *query, vrc_collector *collector)
{
    const vrc_aabb box = {v3_negate(query->half_size), query->half_size};
    traversal_stack stack;
    for (traversal t = begin_traversal(bvh, &stack); next_leaf(&t, aabb_node_test, &query->local, 0);) {
        const float *leaf = current_leaf(&t);
        float boxes[6 * VRC_LANES];
        leaf_aabbs(leaf, &query->to_query, boxes);
        if (!visit_lanes(collector, leaf, children_in_aabb(boxes, &box))) return false;
    }
    return true;
}

static bool aabb_instances(const vrc_bvh *bvh, const vrc_aabb *box, vrc_collector *collector)
{
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(bvh, &stack); next_leaf(&t, aabb_node_test, box, 0);)
        if (!collector->visit_instance(collector, current_instance(&t))) return false;
    return true;
}

#endif
