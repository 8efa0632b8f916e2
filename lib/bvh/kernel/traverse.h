/* Walking a tree, nearest child first.
 *
 * A child's key is its distance with the lane in the lowest bits, so one minimum across the lanes gives both.
 * The stack holds a node's whole vector of keys: nothing is sorted, no branch depends on how many children
 * were hit, and one comparison drops all that a nearer hit has put out of reach. */
#ifndef VRC_BVH_KERNEL_TRAVERSE_H
#define VRC_BVH_KERNEL_TRAVERSE_H

#include "bvh/kernel.h"

#include <string.h>

#define W ((size_t)VRC_LANES)

enum { LANE_BITS = VRC_LANES - 1, NO_KEY = INT32_MAX };

/* Which children or triangles are still possible, and a lower bound on the distance of each. */
typedef struct reach {
    vm lanes;
    vf least;
} reach;

typedef reach node_test(const void *query, const float *node);

typedef struct walk_stack {
    int32_t keys[VRC_MAX_DEPTH][VRC_LANES];
    const uint32_t *links[VRC_MAX_DEPTH];
} walk_stack;

/* Apart from its stack, so that it can stay in registers. */
typedef struct walk {
    vrc_bvh bvh;
    walk_stack *stack;
    size_t height;
    uint32_t link; /* Where the walk is. */
    bool has_begun, finds_instances;
} walk;

VRC_INLINE walk begin_walk(const vrc_bvh *bvh, walk_stack *stack)
{
    return (walk){*bvh, stack, 0, bvh->root, false, false};
}

VRC_INLINE walk begin_instance_walk(const vrc_bvh *bvh, walk_stack *stack)
{
    return (walk){*bvh, stack, 0, bvh->root, false, true};
}

/* The bits of positive floats are in the floats' order, and those of negative ones come before them all. */
VRC_INLINE vi keys_of(reach r)
{
    static const int32_t lane_numbers[VRC_MAX_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const vi keys = vi_or(vi_and(vf_bits(r.least), vi_splat(~LANE_BITS)), vi_load(lane_numbers));
    return vi_select(r.lanes, keys, vi_splat(NO_KEY));
}

/* The first key that is surely beyond a distance. */
VRC_INLINE int32_t key_beyond(float distance)
{
    int32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return ((bits > 0 ? bits : 0) | LANE_BITS) + 1;
}

/* Takes the least key out of a vector, and returns it. */
VRC_INLINE int32_t take_least(vi *keys)
{
    const vi least = vi_reduce_min(*keys);
    *keys = vi_select(vi_less(least, *keys), *keys, vi_splat(NO_KEY));
    return vi_first(least);
}

/* A bit for each. */
VRC_INLINE uint32_t keys_before(vi keys, int32_t beyond) { return vm_bits(vi_less(keys, vi_splat(beyond))); }

VRC_INLINE bool has_several(uint32_t bits) { return bits & (bits - 1); }

/* A node asks for its first line again in place of those that only a leaf has, which spares a branch. */
VRC_INLINE void prefetch_block(const vrc_bvh *bvh, uint32_t link)
{
    enum { LINE = 16 };
    const float *block = vrc_bvh_node_at(bvh, link);
    for (size_t word = 0; word < VRC_LEAF_ROWS * W; word += LINE)
        VRC_PREFETCH(block + (word < VRC_NODE_ROWS * W ? word : word * vrc_ref_is_leaf(link)));
}

VRC_INLINE void prefetch_child(const walk *w, uint32_t link)
{
    if (!w->finds_instances || !vrc_ref_is_leaf(link)) {
        prefetch_block(&w->bvh, link);
        return;
    }
    for (size_t byte = 0; byte < VRC_INSTANCE_SIZE; byte += 64)
        VRC_PREFETCH(w->bvh.instances + (size_t)(link >> 1) * VRC_INSTANCE_SIZE + byte);
}

/* Goes to the nearest child that was reached and remembers the others. False when there is none. */
VRC_INLINE bool descend(walk *w, const float *node, reach r)
{
    const uint32_t *links = vrc_node_refs(node, W);
    const uint32_t lanes = vm_bits(r.lanes);
    if (!lanes) return false;
    w->link = links[vrc_lowest_bit(lanes)];
    prefetch_child(w, w->link);
    if (!has_several(lanes)) return true;
    prefetch_child(w, links[vrc_highest_bit(lanes)]);
    vi keys = keys_of(r);
    w->link = links[take_least(&keys) & LANE_BITS];
    vi_store(w->stack->keys[w->height], keys);
    w->stack->links[w->height] = links;
    w->height++;
    return true;
}

/* Goes to the nearest remembered child of the latest node that has one within the limit. */
VRC_INLINE bool backtrack(walk *w, float limit)
{
    const int32_t beyond = key_beyond(limit);
    for (; w->height; w->height--) {
        vi keys = vi_load(w->stack->keys[w->height - 1]);
        const uint32_t in_range = keys_before(keys, beyond);
        if (!in_range) continue;
        w->link = w->stack->links[w->height - 1][take_least(&keys) & LANE_BITS];
        vi_store(w->stack->keys[w->height - 1], keys);
        w->height -= !has_several(in_range);
        return true;
    }
    return false;
}

/* Moves w->link to the next leaf that the test lets through. False when there are no more. */
VRC_INLINE bool next_leaf(walk *w, node_test *test, const void *query, float limit)
{
    if (w->has_begun && !backtrack(w, limit)) return false;
    w->has_begun = true;
    while (!vrc_ref_is_leaf(w->link)) {
        const float *node = vrc_bvh_node_at(&w->bvh, w->link);
        if (!descend(w, node, test(query, node)) && !backtrack(w, limit)) return false;
    }
    return true;
}

VRC_INLINE const float *current_leaf(const walk *w) { return vrc_bvh_leaf_at(&w->bvh, w->link); }
VRC_INLINE uint32_t current_instance(const walk *w) { return w->link >> 1; }

VRC_INLINE vm used_lanes(const float *leaf)
{
    return vi_less(vi_splat(-1), vi_load((const int32_t *)vrc_leaf_indices(leaf, W)));
}

VRC_INLINE bool visit_lane(vrc_collector *collector, const float *leaf, size_t lane, float least)
{
    const vrc_triangle corners = vrc_leaf_triangle(leaf, W, lane);
    return collector->visit_triangle(collector, &corners, vrc_leaf_indices(leaf, W)[lane], least);
}

/* Visits the lanes whose bits are set, in any order. */
VRC_INLINE bool visit_lanes(vrc_collector *collector, const float *leaf, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1)
        if (!visit_lane(collector, leaf, vrc_lowest_bit(lanes), 0)) return false;
    return true;
}

/* Visits the nearest lane first, since what it finds usually rules out the others. */
VRC_INLINE bool visit_nearest_lanes(vrc_collector *collector, const float *leaf, reach r)
{
    if (!vm_bits(r.lanes)) return true;
    float least[VRC_LANES];
    vf_store(least, r.least);
    for (vi keys = keys_of(r); keys_before(keys, key_beyond(collector->limit));) {
        const size_t lane = (size_t)(take_least(&keys) & LANE_BITS);
        if (!visit_lane(collector, leaf, lane, least[lane])) return false;
    }
    return true;
}

#endif
