/* The leaf step of a ray stream. No ray waits for the exact test. A certain hit shortens its ray to the upper
 * bound on the distance. Every candidate joins a list, which is tested whenever it fills a vector. */
#ifndef VRC_BVH_KERNEL_STREAM_LEAVES_H
#define VRC_BVH_KERNEL_STREAM_LEAVES_H

#include "bvh/kernel/stream_state.h"

/* No t is negative here, so the bits of t without the sign keep its order. */
VRC_INLINE bool is_better_record(const vrc_hit *hit, const vrc_hit *best)
{
    uint32_t t, best_t;
    memcpy(&t, &hit->t, sizeof t);
    memcpy(&best_t, &best->t, sizeof best_t);
    const uint64_t rank = (uint64_t)t << 33 | hit->instance.index;
    const uint64_t best_rank = (uint64_t)best_t << 33 | best->instance.index;
    const bool has_best = best->triangle != VRC_NO_TRIANGLE;
    return !has_best | (rank < best_rank + (hit->triangle < best->triangle));
}

/* Asks the callback about a ray's closest hit so far, unless it has rejected another copy of the triangle. An
 * accepted triangle is not asked about again, because a copy only ties with it. */
static bool is_accepted(ray_stream *s, size_t slot, const vrc_hit *hit)
{
    stream_ray *r = &s->rays[slot];
    rejected_list *rejected = &s->rejected[slot];
    if (is_finished(s, r->index)) return false;
    for (size_t i = 0; i < rejected->count; i++)
        if (rejected->triangles[i] == hit->triangle) return false;
    if (s->batch->accept(s->batch->user, hit->instance, hit->triangle)) {
        set_end(r, float_min(r->slabs.end, hit->t * r->slabs.unit));
        return true;
    }
    if (!is_split(&s->targets[slot], hit->triangle)) return false;
    if (rejected->count == MAX_REJECTED)
        abandon_ray(s, slot);
    else
        rejected->triangles[rejected->count++] = hit->triangle;
    return false;
}

static VRC_NOINLINE void test_listed(ray_stream *s, size_t count)
{
    candidate_list *list = &s->candidates;
    vrc_ray_batch *batch = s->batch;
    const float *from[VRC_LANES], *candidates[VRC_LANES];
    for (size_t i = 0; i < W; i++)
        from[i] = (const float *)&s->input[list->ray_index[i]], candidates[i] = (const float *)&list->at[i];
    ray_lanes rays;
    gather_rays(from, &rays);
    hit_lanes found;
    const exact_result result = intersect_lanes(&rays, candidates, list->has_pose ? &list->transform : NULL,
                                                batch->wants_front_faces, &found);
    list->has_pose = batch->target.pose != NULL;
    _Alignas(64) vrc_hit records[VRC_LANES + 1];
    store_hits(&found, records);

    const uint32_t listed = (1u << count) - 1;
    for (uint32_t bits = result.hits & listed; bits; bits &= bits - 1) {
        const size_t i = vrc_lowest_bit(bits);
        vrc_hit *best = &s->hits[list->ray_index[i]];
        bool wins = is_better_record(&records[i], best);
        if (VRC_UNLIKELY(batch->accept) && wins) wins = is_accepted(s, list->slot[i], &records[i]);
        vrc_hit *const places[2] = {&records[W], best};
        *places[wins] = records[i];
    }
    for (uint32_t bits = result.undecided & listed; bits; bits &= bits - 1) {
        const size_t i = vrc_lowest_bit(bits);
        if (!has_equal_corners(&list->at[i])) finish_ray(s, list->slot[i], list->ray_index[i]);
    }
}

/* The result of one ray's leaf test. */
typedef struct leaf_result {
    vf min;         /* A lower bound on each candidate's distance. */
    vf certain_max; /* An upper bound for a certain hit, and infinity for the others. */
} leaf_result;

typedef struct leaf_results {
    leaf_result of[STREAM_SLOTS];
    const float *leaf[STREAM_SLOTS];
    uint32_t candidates[STREAM_SLOTS]; /* A bit for each. */
} leaf_results;

VRC_INLINE uint32_t test_stream_leaf(const stream_ray *r, const float *leaf, bool wants_front_faces,
                                     leaf_result *result)
{
    const shear_ray shear = {.row = {r->row[0], r->row[1], r->row[2]},
                             .origin = {r->origin[0], r->origin[1]},
                             .sign = r->sign,
                             .start = r->depth,
                             .shear = {r->shear[0], r->shear[1]}};
    leaf_test test;
    test_leaf(&shear, r->slabs.origin_error, leaf, &test);
    const interval at = hit_interval(&test.corners, test.barycentrics);
    vm found = keep_in_range(test.may_hit, at, vf_splat(r->slabs.start), vf_splat(r->slabs.end)).lanes;
    const vm certain = certain_hits(&test.corners, test.barycentrics, at, vf_splat(r->slabs.start));
    if (VRC_UNLIKELY(wants_front_faces))
        found = vm_and_not(found, vm_and(certain, back_faces(test.barycentrics, r->sign)));
    *result = (leaf_result){at.min, vf_select(vm_and(certain, found), at.max, vf_splat(INFINITY))};
    return vm_bits(found);
}

/* Shortens each ray to its nearest certain hit, and culls the candidates beyond that. */
VRC_INLINE void shorten_rays(ray_stream *s, uint64_t slots, leaf_results *results)
{
    for (; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        stream_ray *r = &s->rays[slot];
        const float end = float_min(r->slabs.end, vf_reduce_min(results->of[slot].certain_max));
        set_end(r, end);
        results->candidates[slot] &= ~vm_bits(vf_less(vf_splat(end), results->of[slot].min));
    }
}

/* Each pass lists one candidate of each ray, so that no branch depends on how many a ray has. */
VRC_INLINE void list_candidates(ray_stream *s, uint64_t slots, leaf_results *results)
{
    candidate_list *list = &s->candidates;
    const bool has_instances = s->batch->instances != NULL;
    size_t count = list->count;
    while (slots) {
        uint64_t again = 0;
        for (; slots; slots &= slots - 1) {
            const size_t slot = vrc_lowest_bit64(slots);
            const uint32_t lanes = results->candidates[slot];
            const vrc_ray_target *target = &s->targets[slot];
            copy_candidate(results->leaf[slot] + vrc_lowest_bit(lanes), target->instance, &list->at[count]);
            if (has_instances) {
                update_transform(&list->transform, count, target);
                list->has_pose |= target->pose != NULL;
            }
            list->ray_index[count] = s->rays[slot].index, list->slot[count] = (uint8_t)slot;
            results->candidates[slot] = lanes & (lanes - 1);
            again |= (uint64_t)has_several(lanes) << slot;
            if (++count == W) test_listed(s, W), count = 0;
        }
        slots = again;
    }
    /* Under a callback no hit is certain, and only the exact test shortens the rays. */
    if (s->batch->accept && count) test_listed(s, count), count = 0;
    list->count = count;
}

/* Prefetches the leaf of the first slot of a set, and returns the other slots. */
VRC_INLINE uint64_t prefetch_leaf(const ray_stream *s, uint64_t slots)
{
    if (slots) prefetch_bytes(stream_block(s, vrc_lowest_bit64(slots)), 0, VRC_LEAF_ROWS * sizeof(vf));
    return slots & (slots - 1);
}

/* Leaves are prefetched a few rays ahead, between the tests. All at once, the prefetches would only queue.
 * Returns the slots that are still to be prefetched. */
VRC_INLINE uint64_t prefetch_first_leaves(const ray_stream *s)
{
    enum { PREFETCH_DISTANCE = 6 };
    uint64_t slots = s->at_leaf;
    for (size_t i = 0; i < PREFETCH_DISTANCE; i++) slots = prefetch_leaf(s, slots);
    return slots;
}

static VRC_NOINLINE void test_leaves(ray_stream *s, uint64_t ahead)
{
    leaf_results results;
    const bool wants_front_faces = s->batch->wants_front_faces, has_packed = s->has_packed;
    uint64_t with_candidates = 0;
    for (uint64_t slots = s->at_leaf; slots; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        const stream_ray *r = &s->rays[slot];
        ahead = prefetch_leaf(s, ahead);
        const float *leaf = has_packed ? s->leaves[slot] : vrc_bvh_leaf_at(r->bvh, s->ref[slot]);
        const uint32_t lanes = test_stream_leaf(r, leaf, wants_front_faces, &results.of[slot]);
        results.leaf[slot] = leaf, results.candidates[slot] = lanes;
        with_candidates |= (uint64_t)(lanes != 0) << slot;
    }
    if (!s->batch->accept) shorten_rays(s, with_candidates, &results);
    list_candidates(s, with_candidates, &results);
}

#endif
