/* Stream traversal: incoherent rays are interleaved to hide memory latency.
 *
 * A single ray spends most of its time on cache misses and branch mispredictions. Here each active ray takes
 * one branchless step, prefetches the block for its next step, and joins the queue for that kind of step. The
 * block is in the cache by the time the ray is processed again. */
#ifndef VRC_BVH_KERNEL_RAY_STREAM_H
#define VRC_BVH_KERNEL_RAY_STREAM_H

#include "bvh/kernel/ray.h"

enum {
    MAX_STREAM_RAYS = 32, /* With more, the rays' blocks evict each other from the L1 cache. */
    /* The rays share 32 KB of stack, so fewer are active in a deep BVH. */
    STREAM_STACK_LEVELS = 32768 / (sizeof(int32_t) * VRC_LANES + sizeof(void *))
};

typedef struct stream_ray {
    ray_state state;
    uint32_t top;       /* The top of the ray's stack. The bottom level is a sentinel. */
    int32_t beyond;     /* The first key past the ray's end. */
    int32_t key;        /* The key of the next child to visit. */
    uint32_t level;     /* That child's stack level. For an idle ray, the bottom level. */
    const float *block; /* The node or leaf of its next step. */
    const vrc_ray *ray;
    vrc_hit *hit;
} stream_ray;

/* A ray is written to every queue that it might join and counted in one, so each queue has a spare slot. */
typedef struct queue {
    stream_ray *at[MAX_STREAM_RAYS + 1];
    size_t count;
} queue;

typedef struct ray_stream {
    int32_t keys[STREAM_STACK_LEVELS][VRC_LANES];
    const uint32_t *refs[STREAM_STACK_LEVELS];
    stream_ray rays[MAX_STREAM_RAYS];
    queue active, idle;
    queue at_node, at_leaf, at_triangle;
    vrc_bvh bvh;
} ray_stream;

/* The refs of each stack's bottom level. A ray that reaches them is finished. */
static const uint32_t sentinel_refs[VRC_LANES];

static void init_stream(ray_stream *s, const vrc_bvh *bvh, size_t ray_count)
{
    s->bvh = *bvh;
    s->active.count = s->idle.count = s->at_node.count = s->at_leaf.count = 0;
    const uint32_t levels = bvh->depth + 2;
    for (uint32_t i = 0; i < MAX_STREAM_RAYS && i < ray_count && (i + 1) * levels <= STREAM_STACK_LEVELS;
         i++) {
        s->rays[i].level = i * levels;
        vi_store(s->keys[i * levels], vi_splat(NO_KEY));
        s->refs[i * levels] = sentinel_refs;
        s->idle.at[s->idle.count++] = &s->rays[i];
    }
}

/* The idle queue must not be empty. `hit` holds a miss until the ray hits something. */
VRC_INLINE void start_ray(ray_stream *s, const vrc_ray *ray, vrc_hit *hit)
{
    stream_ray *r = s->idle.at[s->idle.count - 1];
    *hit = vrc_miss();
    if (!init_ray_state(ray, &r->state)) return;
    r->top = r->level;
    r->beyond = key_beyond(r->state.slabs.end);
    r->block = vrc_bvh_node_at(&s->bvh, s->bvh.root);
    r->ray = ray, r->hit = hit;
    s->idle.count--;
    s->active.at[s->active.count++] = s->at_node.at[s->at_node.count++] = r;
}

VRC_INLINE void test_nodes(ray_stream *s)
{
    for (size_t i = 0, count = s->at_node.count; i < count; i++) {
        stream_ray *r = s->at_node.at[i];
        const uint32_t top = r->top;
        const lane_hits children = ray_node_test(&r->state.slabs, r->block);
        s->refs[top + 1] = vrc_node_refs(r->block, W);
        vi_store(s->keys[top + 1], keys_of(children));
        r->top = top + (vm_bits(children.lanes) != 0);
    }
}

/* A leaf's candidates are stored one level above the top of the ray's stack. */
VRC_INLINE void test_leaves(ray_stream *s)
{
    size_t found_count = 0;
    for (size_t i = 0, count = s->at_leaf.count; i < count; i++) {
        stream_ray *r = s->at_leaf.at[i];
        leaf_test test;
        test_leaf(&r->state.shear, 0, r->block, &test);
        const lane_hits found = candidates_of(&test, &r->state.slabs);
        vi_store(s->keys[r->top + 1], keys_of(found));
        s->at_triangle.at[found_count] = r;
        found_count += vm_bits(found.lanes) != 0;
    }
    s->at_triangle.count = found_count;
}

VRC_INLINE void test_triangles(ray_stream *s)
{
    for (size_t i = 0, count = s->at_triangle.count; i < count; i++) {
        stream_ray *r = s->at_triangle.at[i];
        test_candidates(r->ray, &r->state, r->block, vi_load(s->keys[r->top + 1]), r->hit);
        r->beyond = key_beyond(r->state.slabs.end);
    }
}

/* Pops the nearest child from the top level of each ray's stack. */
VRC_INLINE void choose_children(ray_stream *s)
{
    for (size_t i = 0, count = s->active.count; i < count; i++) {
        stream_ray *r = s->active.at[i];
        const uint32_t top = r->top;
        vi keys = vi_load(s->keys[top]);
        const uint32_t in_range = keys_before(keys, r->beyond);
        r->key = pop_min_key(&keys);
        vi_store(s->keys[top], keys);
        r->level = top;
        r->top = top - !has_several(in_range);
    }
}

/* A ray whose child is out of range joins no step's queue. It pops its next level in the next iteration. */
VRC_INLINE void enqueue_rays(ray_stream *s)
{
    const vrc_bvh bvh = s->bvh;
    size_t nodes = 0, leaves = 0, active = 0, idle = s->idle.count;
    for (size_t i = 0, count = s->active.count; i < count; i++) {
        stream_ray *r = s->active.at[i];
        const uint32_t *refs = s->refs[r->level];
        const uint32_t is_reached = r->key < r->beyond, ref = refs[r->key & LANE_BITS] & (0 - is_reached);
        const uint32_t is_leaf = vrc_ref_is_leaf(ref), is_done = refs == sentinel_refs;
        r->block = vrc_bvh_node_at(&bvh, ref - is_leaf);
        prefetch_block(&bvh, ref);
        s->at_node.at[nodes] = s->at_leaf.at[leaves] = s->active.at[active] = s->idle.at[idle] = r;
        nodes += is_reached - is_leaf, leaves += is_leaf, active += 1 - is_done, idle += is_done;
    }
    s->at_node.count = nodes, s->at_leaf.count = leaves, s->active.count = active, s->idle.count = idle;
}

/* Each loop body is short, so that the processor can overlap the work of several rays. */
static void cast_stream(const vrc_bvh *bvh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    _Alignas(64) ray_stream s;
    init_stream(&s, bvh, count);
    size_t next = 0;
    do {
        for (; next < count && s.idle.count; next++) start_ray(&s, &rays[next], &hits[next]);
        test_nodes(&s);
        test_leaves(&s);
        test_triangles(&s);
        choose_children(&s);
        enqueue_rays(&s);
    } while (next < count || s.active.count);
}

#endif
