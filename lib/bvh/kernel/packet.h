/* Packet traversal of up to 64 rays with one origin and similar directions, such as camera rays.
 *
 * Each node and leaf is tested once, against the packet's frustum. Each remaining triangle is tested with one
 * ray in each lane. A ray keeps one candidate waiting for the exact test. A later candidate that is certainly
 * hit and certainly nearer replaces it, so most packets run the exact test once. */
#ifndef VRC_BVH_KERNEL_PACKET_H
#define VRC_BVH_KERNEL_PACKET_H

#include "bvh/kernel/frustum.h"
#include "bvh/kernel/hit_lanes.h"
#include "simd/bits.h"

/* A packet counts its work in steps. A triangle is one step. */
enum {
    LEAF_STEPS = 2,
    EXACT_TEST_STEPS = 4,
    INSTANCE_STEPS = 8,
    MAX_PACKET_STEPS = 256 /* The packet is then abandoned. */
};

enum { RECENT_TRIANGLES = 128 };

/* The state of one vector of a packet's rays in one mesh. */
typedef struct packet_lanes {
    vf start, end;
    vf waiting_min; /* A lower bound on the distance of each waiting candidate. */
    vi waiting;     /* Its index in the packet's candidates, or 0 for none. */
} packet_lanes;

typedef struct packet {
    transform_lanes transform;
    ray_lanes rays[MAX_PACKET_VECTORS];  /* In world space. t_max is lowered to the closest hit. */
    ray_lanes local[MAX_PACKET_VECTORS]; /* In the space of a mesh that has a pose. */
    hit_lanes best[MAX_PACKET_VECTORS];
    packet_lanes lanes[MAX_PACKET_VECTORS];
    frustum frustum; /* In the space of the current mesh. */
    vrc_ray_target target;
    vrc_ray_batch *batch;
    size_t vectors;
    uint64_t undecided; /* A bit for each ray that must be cast alone. */
    unsigned steps, candidate_count;
    unsigned first_of_target;          /* The first candidate from the current mesh. */
    uint16_t recent[RECENT_TRIANGLES]; /* The last candidate with each remainder of the triangle index. */
    candidate candidates[MAX_PACKET_STEPS + VRC_LANES + 1];
} packet;

/* A cheap test that rejects most runs of incoherent rays. */
VRC_INLINE bool may_be_packet(const vrc_ray *rays, size_t size)
{
    return v3_equal(rays[0].origin, rays[size - 1].origin) &&
           v3_max_abs(v3_sub(rays[0].direction, rays[size - 1].direction)) <=
               MAX_PACKET_SPREAD * v3_max_abs(rays[0].direction);
}

/* The lanes whose hit comes before the best one. No hit is beyond t_max, which is the best hit's t. */
VRC_INLINE vm is_better_hit(const hit_lanes *hit, const hit_lanes *best)
{
    const vi instance = vf_bits(hit->row[HIT_INSTANCE]), best_instance = vf_bits(best->row[HIT_INSTANCE]);
    const vi best_triangle = vf_bits(best->row[HIT_TRIANGLE]);
    const vm has_lower_index = vm_or(vi_less(instance, best_instance),
                                     vm_and_not(vi_less(vf_bits(hit->row[HIT_TRIANGLE]), best_triangle),
                                                vi_less(best_instance, instance)));
    return vm_or(vm_or(vi_less(best_triangle, vi_splat(0)), vf_less(hit->row[HIT_T], best->row[HIT_T])),
                 has_lower_index);
}

VRC_INLINE uint32_t waiting_bits(const packet_lanes *lanes)
{
    return vm_bits(vi_less(vi_splat(0), lanes->waiting));
}

/* Runs the exact test on the waiting candidates of one vector of rays. */
static VRC_NOINLINE void test_waiting(packet *p, size_t v)
{
    packet_lanes *lanes = &p->lanes[v];
    int32_t indices[VRC_LANES];
    const float *candidates[VRC_LANES];
    vi_store(indices, lanes->waiting);
    for (size_t i = 0; i < W; i++) candidates[i] = (const float *)&p->candidates[indices[i]];
    hit_lanes found;
    const vrc_ray_batch *batch = p->batch;
    const exact_result result = intersect_lanes(
        &p->rays[v], candidates, p->target.pose ? &p->transform : NULL, batch->wants_front_faces, &found);
    for (uint32_t bits = result.undecided & waiting_bits(lanes); bits; bits &= bits - 1)
        if (!has_equal_corners(&p->candidates[indices[vrc_lowest_bit(bits)]]))
            p->undecided |= (uint64_t)1 << (v * W + vrc_lowest_bit(bits));

    uint32_t better = result.hits & waiting_bits(lanes) & vm_bits(is_better_hit(&found, &p->best[v]));
    for (uint32_t bits = batch->accept ? better : 0; bits; bits &= bits - 1) {
        const candidate *c = &p->candidates[indices[vrc_lowest_bit(bits)]];
        if (!batch->accept(batch->user, c->instance, c->triangle)) better ^= 1u << vrc_lowest_bit(bits);
    }
    const vm wins = vm_from_bits(better);
    for (size_t i = 0; i < HIT_ROWS; i++)
        p->best[v].row[i] = vf_select(wins, found.row[i], p->best[v].row[i]);
    p->rays[v].t_max = vf_select(wins, found.row[HIT_T], p->rays[v].t_max);
    lanes->end = vf_min(lanes->end, vf_mul(p->rays[v].t_max, p->frustum.unit[v]));
    lanes->waiting = vi_splat(0);
}

VRC_INLINE void test_all_waiting(packet *p)
{
    for (size_t v = 0; v < p->vectors; v++)
        if (waiting_bits(&p->lanes[v])) test_waiting(p, v);
}

VRC_INLINE vf splat_lane(const vf *lanes, size_t lane)
{
    float value;
    memcpy(&value, (const char *)lanes + lane * sizeof value, sizeof value);
    return vf_splat(value);
}

/* A split triangle is in several leaves. A second test of it would tie with the first, and force an exact
 * test. `recent` may forget a triangle, which matters only to a callback. */
VRC_INLINE bool was_tested(const packet *p, uint32_t triangle)
{
    unsigned index = p->recent[triangle % RECENT_TRIANGLES];
    if (index - p->first_of_target >= p->candidate_count - p->first_of_target) return false;
    if (VRC_UNLIKELY(p->batch->accept) && is_split(&p->target, triangle))
        while (index > p->first_of_target && p->candidates[index].triangle != triangle) index--;
    return p->candidates[index].triangle == triangle;
}

/* Tests one triangle of a leaf against every ray. */
VRC_INLINE void intersect_packet_triangle(packet *p, const float *leaf, const frustum_leaf *all, size_t lane)
{
    sheared_leaf one = {.error = splat_lane(&all->corners.error, lane),
                        .margin = splat_lane(&all->corners.margin, lane)};
    for (size_t i = 0; i < 3; i++) one.z[i] = splat_lane(&all->corners.z[i], lane);
    const unsigned index = p->candidate_count++;
    p->recent[vrc_leaf_indices(leaf, W)[lane] % RECENT_TRIANGLES] = (uint16_t)index;
    copy_candidate(leaf + lane, p->target.instance, &p->candidates[index]);
    for (size_t v = 0; v < p->vectors; v++) {
        packet_lanes *rays = &p->lanes[v];
        const vf *offset = p->frustum.shear_offset[v];
        barycentrics w;
        for (size_t i = 0; i < 3; i++)
            w.of[i] = vf_mul_add(offset[0], splat_lane(&all->by_x.of[i], lane),
                                 vf_mul_add(offset[1], splat_lane(&all->by_y.of[i], lane),
                                            splat_lane(&all->middle.of[i], lane)));
        const vm may_hit = may_intersect(&one, w);
        if (!vm_bits(may_hit)) continue;
        const interval at = hit_interval(&one, w);
        vm found = keep_in_range(may_hit, at, rays->start, rays->end).lanes;
        vm certain = certain_hits(&one, w, at, rays->start);
        if (VRC_UNLIKELY(p->batch->wants_front_faces))
            found = vm_and_not(found, vm_and(certain, back_faces(w, p->frustum.middle.sign)));
        certain = vm_and(certain, VRC_UNLIKELY(p->batch->accept) ? vm_from_bits(0) : found);
        const vm replaces = vm_and(certain, vf_less(at.max, rays->waiting_min));
        if (VRC_UNLIKELY(vm_bits(vm_and_not(found, replaces)) & waiting_bits(rays))) {
            test_waiting(p, v);
            p->steps += EXACT_TEST_STEPS;
        }
        rays->end = vf_select(certain, vf_min(rays->end, at.max), rays->end);
        rays->waiting_min = vf_select(found, at.min, rays->waiting_min);
        rays->waiting = vi_select(found, vi_splat((int32_t)index), rays->waiting);
    }
}

VRC_INLINE float largest_end(const packet *p)
{
    vf end = p->lanes[0].end;
    for (size_t v = 1; v < p->vectors; v++) end = vf_max(end, p->lanes[v].end);
    return -vf_reduce_min(vf_negate(end));
}

VRC_INLINE void intersect_packet_leaf(packet *p, float origin_error, const float *leaf)
{
    frustum_leaf all;
    uint32_t lanes = vm_bits(frustum_leaf_test(&p->frustum, origin_error, leaf, &all).lanes);
    p->steps += LEAF_STEPS;
    if (!lanes) return;
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = vrc_lowest_bit(lanes);
        if (was_tested(p, vrc_leaf_indices(leaf, W)[lane])) continue;
        intersect_packet_triangle(p, leaf, &all, lane);
        p->steps++;
    }
    /* Under a callback no hit is certain, and only the exact test shortens the rays. */
    if (p->batch->accept) test_all_waiting(p);
    p->frustum.end = largest_end(p);
}

/* Casts the packet at p->target. Returns false if its rays are not coherent enough there. */
static bool cast_packet_at_target(packet *p)
{
    frustum *f = &p->frustum;
    if (p->target.pose) {
        if (p->transform.source[0] != p->target.pose) set_every_transform(&p->transform, &p->target);
        for (size_t v = 0; v < p->vectors; v++) transform_rays(&p->transform, &p->rays[v], &p->local[v]);
    }
    if (!make_frustum(p->target.pose ? p->local : p->rays, p->vectors, f)) return false;
    p->first_of_target = p->candidate_count;
    for (size_t v = 0; v < p->vectors; v++)
        p->lanes[v] = (packet_lanes){vf_mul(p->rays[v].t_min, f->unit[v]),
                                     vf_mul(p->rays[v].t_max, f->unit[v]), vf_splat(0), vi_splat(0)};
    f->end = largest_end(p);
    const float origin_error = p->target.pose ? ORIGIN_ERROR * f->origin_max_abs : 0;
    traversal_stack stack;
    for (traversal t = begin_traversal(p->target.bvh, &stack); next_leaf(&t, frustum_node_test, f, f->end);) {
        if (p->steps > MAX_PACKET_STEPS) return false;
        intersect_packet_leaf(p, origin_error, current_leaf(&t));
    }
    test_all_waiting(p);
    return true;
}

VRC_INLINE void shorten_frustum(const packet *p, frustum *f)
{
    vf end = vf_splat(0);
    for (size_t v = 0; v < p->vectors; v++) end = vf_max(end, vf_mul(p->rays[v].t_max, f->unit[v]));
    f->end = -vf_reduce_min(vf_negate(end));
}

static VRC_NOINLINE bool cast_packet_at_instances(packet *p)
{
    frustum world;
    if (!make_frustum(p->rays, p->vectors, &world)) return false;
    shorten_frustum(p, &world);
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(p->batch->instances, &stack);
         next_leaf(&t, frustum_node_test, &world, world.end);) {
        if (!p->batch->find_target(p->batch, current_instance(&t), &p->target)) continue;
        p->steps += INSTANCE_STEPS;
        if (p->steps > MAX_PACKET_STEPS || !is_batchable(&p->target) || !cast_packet_at_target(p))
            return false;
        shorten_frustum(p, &world);
    }
    return true;
}

static void init_packet(packet *p, vrc_ray_batch *batch)
{
    p->batch = batch;
    p->target = batch->target;
    p->transform.source[0] = NULL;
    p->candidates[0] = (candidate){0};
    memset(p->recent, 0, sizeof p->recent);
}

/* Returns false, and writes nothing, if the rays are not coherent enough for a packet. */
static bool cast_packet(packet *p, const vrc_ray *rays, size_t size, vrc_hit *hits)
{
    p->vectors = size / W;
    for (size_t v = 0; v < p->vectors; v++) {
        const float *records[VRC_LANES];
        for (size_t i = 0; i < W; i++) records[i] = (const float *)&rays[v * W + i];
        gather_rays(records, &p->rays[v]);
        prefetch_bytes(hits + v * W, 0, W * sizeof *hits);
        for (size_t i = 0; i < HIT_ROWS; i++)
            p->best[v].row[i] = vf_splat_bits(i == HIT_TRIANGLE ? VRC_NO_TRIANGLE : 0);
    }

    p->undecided = p->steps = 0;
    p->candidate_count = 1;
    if (!(p->batch->instances ? cast_packet_at_instances(p) : cast_packet_at_target(p))) {
        if (!p->batch->accept || p->candidate_count == 1) return false;
        /* The callback may get a triangle twice for a ray. A smaller packet could fail too, and ask again. */
        p->undecided = ~(uint64_t)0 >> (64 - size);
        p->steps = MAX_PACKET_STEPS;
    }
    for (size_t v = 0; v < p->vectors; v++) store_hits(&p->best[v], hits + v * W);
    for (uint64_t bits = p->undecided; bits; bits &= bits - 1)
        cast_alone(p->batch, &rays[vrc_lowest_bit64(bits)], &hits[vrc_lowest_bit64(bits)]);
    return true;
}

#endif
