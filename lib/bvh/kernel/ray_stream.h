/* Stream traversal: incoherent rays are interleaved to hide memory latency.
 *
 * A single ray spends most of its time on cache misses and branch mispredictions. Here each active ray takes
 * one branchless step in each round. One short loop runs all the steps of one kind, so that the processor
 * overlaps them. Set-up, bookkeeping and the exact test have one ray in each lane. */
#ifndef VRC_BVH_KERNEL_RAY_STREAM_H
#define VRC_BVH_KERNEL_RAY_STREAM_H

#include "bvh/kernel/stream_leaves.h"

/* A batch is divided into tiles, each of which joins a packet or the stream. */
enum { TILE_SIZE = 16, TILE_VECTORS = TILE_SIZE / VRC_LANES };

/* The top from which a ray has no room to push a level. */
enum { FULL_STACK = (STREAM_LEVELS - 1) * STREAM_SLOTS };

/* Pushes the children that a ray hits. `refs` must last until they are popped. */
VRC_INLINE void test_node(ray_stream *s, size_t slot, const float *node, const uint32_t *refs)
{
    const stream_slabs *r = &s->rays[slot].slabs;
    vf enter = vf_splat(r->start), leave = vf_splat(r->end);
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t row = r->near_row[axis];
        enter = vf_max_distance(enter, plane_distance(node + row, r->slope[axis], r->near_offset[axis]));
        leave = vf_min_distance(leave, plane_distance(node + (row ^ W), r->slope[axis], r->far_offset[axis]));
    }
    const lane_hits children = {vf_less_equal(enter, leave), enter};
    const int32_t top = s->top[slot], above = top + STREAM_SLOTS;
    vi_store(s->keys[above], keys_of(children));
    s->refs[above] = refs;
    VRC_PREFETCH(refs);
    s->top[slot] = top + (STREAM_SLOTS & -(int32_t)(vm_bits(children.lanes) != 0));
}

static VRC_NOINLINE void test_nodes(ray_stream *s)
{
    for (uint64_t slots = s->at_node; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        const float *node = stream_block(s, slot);
        test_node(s, slot, node, vrc_node_refs(node, W));
    }
}

/* The node of a tile has an odd ref, so its ray was counted as being at a leaf. */
VRC_INLINE void test_tile_node(ray_stream *s, size_t slot)
{
    s->at_leaf ^= slot_bit(slot);
    if (s->top[slot] >= FULL_STACK) {
        abandon_ray(s, slot);
        return;
    }
    _Alignas(64) float nodes[VRC_NODE_ROWS * VRC_MAX_WIDTH];
    const float *node = unpack_node(s->rays[slot].bvh, s->ref[slot], nodes);
    uint32_t *refs = s->tile_refs[slot] + (vrc_ref_level(s->ref[slot]) - 1) * W;
    memcpy(refs, vrc_node_refs(node, W), W * sizeof *refs);
    test_node(s, slot, node, refs);
}

/* Sets the rows of each leaf of this round. */
static VRC_NOINLINE void unpack_leaves(ray_stream *s)
{
    size_t used = 0;
    for (uint64_t slots = s->at_leaf; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        const vrc_bvh *bvh = s->rays[slot].bvh;
        const uint32_t ref = s->ref[slot];
        if (vrc_is_tile_node(bvh, ref))
            test_tile_node(s, slot);
        else
            s->leaves[slot] =
                bvh->format ? unpack_leaf(bvh, ref, s->unpacked[used++]) : vrc_bvh_leaf_at(bvh, ref);
    }
}

static VRC_NOINLINE void prefetch_packed_leaves(const ray_stream *s)
{
    for (uint64_t slots = s->at_leaf; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        prefetch_packed(s->rays[slot].bvh, s->ref[slot]);
    }
}

/* Ends the traversals whose stacks are empty. A ray in an instance goes on among the instances. */
VRC_INLINE void end_traversals(ray_stream *s)
{
    uint64_t has_levels = 0;
    for (size_t first = 0; first < STREAM_SLOTS; first += W)
        has_levels |= (uint64_t)vm_bits(vi_less(vi_load(s->floor + first), vi_load(s->top + first))) << first;
    const uint64_t ended = s->active & ~has_levels & ~s->at_instance;
    s->active &= ~ended;
    if (!s->batch->instances) return;
    uint64_t resumed = 0;
    for (uint64_t slots = ended & s->in_mesh; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        leave_instance(s, slot);
        resumed |= (uint64_t)(s->top[slot] >= 0) << slot;
    }
    s->active |= resumed, s->in_mesh &= ~ended;
}

/* Pops the nearest child from the top level of each ray's stack. A ray whose child is out of range takes no
 * step, and pops its next level in the next round. */
static VRC_NOINLINE void choose_children(ray_stream *s)
{
    int32_t in_range[STREAM_SLOTS] = {0};
    const uint64_t choosing = s->active & ~s->at_instance;
    for (uint64_t slots = choosing; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots), top = (size_t)s->top[slot];
        vi keys = vi_load(s->keys[top]);
        in_range[slot] = (int32_t)keys_before(keys, s->rays[slot].beyond);
        s->ref[slot] = s->refs[top][pop_min_key(&keys) & LANE_BITS];
        vi_store(s->keys[top], keys);
    }
    uint64_t reached = 0, leaves = 0, full = 0;
    for (size_t first = 0; first < STREAM_SLOTS; first += W) {
        const vi lanes = vi_load(in_range + first), zero = vi_splat(0);
        const vm has_more = vi_less(zero, vi_and(lanes, vi_add(lanes, vi_splat(-1))));
        const vm pops = vm_and_not(vm_from_bits((uint32_t)(choosing >> first) & ((1u << W) - 1)), has_more);
        const vi top = vi_add(vi_load(s->top + first), vi_select(pops, vi_splat(-STREAM_SLOTS), zero));
        vi_store(s->top + first, top);
        reached |= (uint64_t)vm_bits(vi_less(zero, lanes)) << first;
        leaves |=
            (uint64_t)vm_bits(vi_less(zero, vi_and(vi_load((const int32_t *)s->ref + first), vi_splat(1))))
            << first;
        full |= (uint64_t)vm_bits(vi_less(vi_splat(FULL_STACK - 1), top)) << first;
    }
    s->at_node = reached & ~leaves;
    s->at_leaf = reached & leaves & s->in_mesh;
    const uint64_t arrived = reached & leaves & ~s->in_mesh;
    s->at_instance |= arrived;
    for (uint64_t slots = arrived; slots; slots &= slots - 1)
        prefetch_bytes(s->batch->instances->instances,
                       (size_t)(s->ref[vrc_lowest_bit64(slots)] >> 1) * VRC_INSTANCE_SIZE, VRC_INSTANCE_SIZE);
    for (full &= reached & ~s->at_leaf; full; full &= full - 1) abandon_ray(s, vrc_lowest_bit64(full));
}

/* Casts the tiles that start at the indices in `tiles`. The last one ends at `count` at the latest. */
static VRC_NOINLINE void cast_stream(vrc_ray_batch *batch, const vrc_ray *rays, size_t count,
                                     const uint16_t *tiles, size_t tile_count, vrc_hit *hits)
{
    ray_stream s;
    init_stream(&s, batch, rays, hits);
    size_t next = 0;
    const size_t vectors = tile_count * TILE_VECTORS;
    do {
        for (; next < vectors && vrc_bit_count64(ALL_SLOTS & ~s.active) >= W; next++) {
            const size_t first = tiles[next / TILE_VECTORS] + next % TILE_VECTORS * W;
            if (first < count) start_rays(&s, first, count - first < W ? count - first : W);
            if (first + 2 * TILE_SIZE <= count) {
                prefetch_bytes(rays, (first + TILE_SIZE) * sizeof *rays, W * sizeof *rays);
                prefetch_bytes(hits, (first + TILE_SIZE) * sizeof *hits, W * sizeof *hits);
            }
        }

        const uint64_t leaves_ahead = s.has_packed ? 0 : prefetch_first_leaves(&s);
        if (s.has_packed) prefetch_packed_leaves(&s);
        test_nodes(&s);
        if (s.has_packed) unpack_leaves(&s);
        test_leaves(&s, leaves_ahead);
        end_traversals(&s);
        const uint64_t waiting = s.at_instance;
        choose_children(&s);
        /* Rays wait at an instance for a round, in which it is prefetched, and until they fill half of a
         * vector. */
        enter_instances(&s, waiting & s.at_instance, next == vectors ? 1 : HALF_W);
    } while (next < vectors || s.active);
    if (s.candidates.count) test_listed(&s, s.candidates.count);
}

#endif
