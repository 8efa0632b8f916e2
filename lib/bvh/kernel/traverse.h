/* BVH traversal, nearest child first.
 *
 * A child's key is its distance with its lane index in the lowest bits, so one minimum across the lanes gives
 * both. Each stack entry holds a node's whole vector of keys. So nothing is sorted, no branch depends on the
 * number of children hit, and one comparison culls all children beyond a new nearest hit. */
#ifndef VRC_BVH_KERNEL_TRAVERSE_H
#define VRC_BVH_KERNEL_TRAVERSE_H

#include "bvh/kernel.h"
#include "bvh/kernel/unpack.h"

#include <string.h>

enum { LANE_BITS = VRC_LANES - 1, NO_KEY = INT32_MAX };

/* The children or triangles that passed a test, and a lower bound on the distance of each. */
typedef struct lane_hits {
    vm lanes;
    vf lower_bound;
} lane_hits;

typedef lane_hits node_test(const void *query, const float *node);

typedef struct traversal_stack {
    int32_t keys[VRC_MAX_DEPTH][VRC_LANES];
    const uint32_t *refs[VRC_MAX_DEPTH];
    vrc_unpacked unpacked;
} traversal_stack;

/* The stack is a separate object, so that this state can stay in registers. */
typedef struct traversal {
    vrc_bvh bvh;
    const vrc_bvh *original; /* For calls, so that the address of the copy is not taken. */
    traversal_stack *stack;
    size_t height;
    const float *rows;
    uint32_t ref; /* The current node or leaf. */
    bool has_begun, has_instance_leaves;
} traversal;

VRC_INLINE traversal begin_traversal(const vrc_bvh *bvh, traversal_stack *stack)
{
    return (traversal){*bvh, bvh, stack, 0, NULL, bvh->root, false, false};
}

/* For a caller that is compiled for one format, which must be the BVH's. The tests of the format vanish. */
VRC_INLINE traversal begin_traversal_as(const vrc_bvh *bvh, vrc_bvh_format format, traversal_stack *stack)
{
    traversal t = begin_traversal(bvh, stack);
    t.bvh.format = format;
    return t;
}

VRC_INLINE traversal begin_instance_traversal(const vrc_bvh *bvh, traversal_stack *stack)
{
    return (traversal){*bvh, bvh, stack, 0, NULL, bvh->root, false, true};
}

VRC_INLINE vi lane_indices(void)
{
    static const int32_t indices[VRC_MAX_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(indices);
}

/* As signed integers, positive floats keep their order and negative floats sort before them. */
VRC_INLINE vi keys_of(lane_hits hits)
{
    const vi keys = vi_or(vi_and(vf_bits(hits.lower_bound), vi_splat(~LANE_BITS)), lane_indices());
    return vi_select(hits.lanes, keys, vi_splat(NO_KEY));
}

/* The smallest key that is certainly beyond a distance. */
VRC_INLINE int32_t key_beyond(float distance)
{
    int32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return ((bits > 0 ? bits : 0) | LANE_BITS) + 1;
}

/* Removes the smallest key from a vector, and returns it. */
VRC_INLINE int32_t pop_min_key(vi *keys)
{
    const vi min = vi_reduce_min(*keys);
    *keys = vi_select(vi_less(min, *keys), *keys, vi_splat(NO_KEY));
    return vi_first(min);
}

/* Returns a bit for each key below `beyond`. */
VRC_INLINE uint32_t keys_before(vi keys, int32_t beyond) { return vm_bits(vi_less(keys, vi_splat(beyond))); }

VRC_INLINE bool has_several(uint32_t bits) { return bits & (bits - 1); }

/* A leaf is longer than a node. For a node, the extra prefetches repeat line 0, which avoids a branch. */
VRC_INLINE void prefetch_block(const vrc_bvh *bvh, uint32_t ref)
{
    enum { FLOATS_PER_LINE = 16 };
    const float *block = vrc_bvh_node_at(bvh, ref);
    for (size_t word = 0; word < VRC_LEAF_ROWS * W; word += FLOATS_PER_LINE)
        VRC_PREFETCH(block + (word < VRC_NODE_ROWS * W ? word : word * vrc_ref_is_leaf(ref)));
}

VRC_INLINE void prefetch_child(const traversal *t, uint32_t ref)
{
    if (HAS_PACKED_FORMATS && !t->has_instance_leaves && VRC_UNLIKELY(t->bvh.format) &&
        vrc_ref_is_leaf(ref)) {
        prefetch_packed(&t->bvh, ref);
        return;
    }
    if (!t->has_instance_leaves || !vrc_ref_is_leaf(ref)) {
        prefetch_block(&t->bvh, ref);
        return;
    }
    for (size_t byte = 0; byte < VRC_INSTANCE_SIZE; byte += 64)
        VRC_PREFETCH(t->bvh.instances + (size_t)(ref >> 1) * VRC_INSTANCE_SIZE + byte);
}

/* Moves to the nearest child that was hit, and pushes the others. Returns false if none was hit. */
VRC_INLINE bool descend(traversal *t, const float *node, lane_hits hits)
{
    const uint32_t *refs = vrc_node_refs(node, W);
    const uint32_t lanes = vm_bits(hits.lanes);
    if (!lanes) return false;
    t->ref = refs[vrc_lowest_bit(lanes)];
    if (!has_several(lanes)) return true;
    prefetch_child(t, t->ref);
    prefetch_child(t, refs[vrc_highest_bit(lanes)]);
    vi keys = keys_of(hits);
    t->ref = refs[pop_min_key(&keys) & LANE_BITS];
    vi_store(t->stack->keys[t->height], keys);
    t->stack->refs[t->height] = refs;
    t->height++;
    return true;
}

/* Pops the nearest child of the topmost stack entry that has one within the limit. */
VRC_INLINE bool backtrack(traversal *t, float limit)
{
    const int32_t beyond = key_beyond(limit);
    for (; t->height; t->height--) {
        vi keys = vi_load(t->stack->keys[t->height - 1]);
        const uint32_t in_range = keys_before(keys, beyond);
        if (!in_range) continue;
        t->ref = t->stack->refs[t->height - 1][pop_min_key(&keys) & LANE_BITS];
        vi_store(t->stack->keys[t->height - 1], keys);
        t->height -= !has_several(in_range);
        return true;
    }
    return false;
}

/* The one step through which a traversal reads a BVH of any format. It sets t->rows for t->ref, unless that
 * is an instance, and returns whether it is a node. */
VRC_INLINE bool read_rows(traversal *t)
{
    if (!vrc_ref_is_leaf(t->ref)) {
        t->rows = vrc_bvh_node_at(&t->bvh, t->ref);
        VRC_PREFETCH(vrc_node_refs(t->rows, W));
        return true;
    }
    if (t->has_instance_leaves) return false;
    if (!HAS_PACKED_FORMATS || VRC_LIKELY(!t->bvh.format)) {
        t->rows = vrc_bvh_leaf_at(&t->bvh, t->ref);
        return false;
    }
    const bool is_node = vrc_is_tile_node(&t->bvh, t->ref);
    vrc_unpacked *room = &t->stack->unpacked;
    t->rows = is_node ? unpack_node(t->original, t->ref, room->nodes)
                      : unpack_leaf(t->original, t->ref, room->leaf);
    return is_node;
}

/* Moves t->ref to the next leaf that passes the test. Returns false at the end of the traversal. */
VRC_INLINE bool next_leaf(traversal *t, node_test *test, const void *query, float limit)
{
    if (t->has_begun && !backtrack(t, limit)) return false;
    t->has_begun = true;
    while (read_rows(t))
        if (!descend(t, t->rows, test(query, t->rows)) && !backtrack(t, limit)) return false;
    return true;
}

/* The rows last until the next call of next_leaf. */
VRC_INLINE const float *current_leaf(const traversal *t) { return t->rows; }
VRC_INLINE uint32_t current_instance(const traversal *t) { return t->ref >> 1; }

VRC_INLINE vm used_lanes(const float *leaf)
{
    return vi_less(vi_splat(-1), vi_load((const int32_t *)vrc_leaf_indices(leaf, W)));
}

VRC_INLINE bool visit_lane(vrc_collector *collector, const float *leaf, size_t lane, float lower_bound)
{
    const vrc_triangle corners = vrc_leaf_triangle(leaf, W, lane);
    return collector->visit_triangle(collector, &corners, vrc_leaf_indices(leaf, W)[lane], lower_bound);
}

/* Visits the lanes whose bits are set, in any order. */
VRC_INLINE bool visit_lanes(vrc_collector *collector, const float *leaf, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1)
        if (!visit_lane(collector, leaf, vrc_lowest_bit(lanes), 0)) return false;
    return true;
}

/* Visits the nearest lane first, because its hit usually culls the others. */
VRC_INLINE bool visit_nearest_lanes(vrc_collector *collector, const float *leaf, lane_hits hits)
{
    if (!vm_bits(hits.lanes)) return true;
    float lower_bound[VRC_LANES];
    vf_store(lower_bound, hits.lower_bound);
    for (vi keys = keys_of(hits); keys_before(keys, key_beyond(collector->limit));) {
        const size_t lane = (size_t)(pop_min_key(&keys) & LANE_BITS);
        if (!visit_lane(collector, leaf, lane, lower_bound[lane])) return false;
    }
    return true;
}

#endif
