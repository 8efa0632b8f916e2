/* Many unrelated rays through a mesh at once.
 *
 * One ray spends most of its time waiting for memory and recovering from branches that cannot be predicted.
 * Here each ray in flight takes one step without a branch, asks for the memory of its next, and joins the
 * queue for that kind of step. By the time its turn comes again, the memory has arrived. */
#ifndef VRC_BVH_KERNEL_RAY_STREAM_H
#define VRC_BVH_KERNEL_RAY_STREAM_H

#include "bvh/kernel/ray.h"

enum {
    MOST_IN_FLIGHT = 32, /* More, and their blocks push each other out of the first cache. */
    /* The rays share 32 KB of stack, so a deep tree has fewer of them in flight. */
    FLIGHT_LEVELS = 32768 / (sizeof(int32_t) * VRC_LANES + sizeof(void *))
};

typedef struct flyer {
    tracer tracer;
    uint32_t top;       /* Its latest level of the stack. Its lowest has no keys and no links. */
    int32_t beyond;     /* The first key past the ray's end. */
    int32_t key;        /* Of the child that it goes to next... */
    uint32_t level;     /* ...and where that was on the stack. While it is idle, its lowest level. */
    const float *block; /* The node or leaf of its next step. */
    const vrc_ray *ray;
    vrc_hit *hit;
} flyer;

/* A flyer is written to every queue that it might join, and counted in one, so each has a spare place. */
typedef struct queue {
    flyer *at[MOST_IN_FLIGHT + 1];
    size_t count;
} queue;

typedef struct flight {
    int32_t keys[FLIGHT_LEVELS][VRC_LANES];
    const uint32_t *links[FLIGHT_LEVELS];
    flyer flyers[MOST_IN_FLIGHT];
    queue flying, idle;
    queue at_node, at_leaf, at_triangle;
    vrc_bvh bvh;
} flight;

/* The links of every stack's lowest level, which tell that the ray is done. */
static const uint32_t no_links[VRC_LANES];

static void begin_flight(flight *f, const vrc_mesh *mesh, size_t ray_count)
{
    f->bvh = mesh->bvh;
    f->flying.count = f->idle.count = f->at_node.count = f->at_leaf.count = 0;
    const uint32_t levels = mesh->depth + 2;
    for (uint32_t i = 0; i < MOST_IN_FLIGHT && i < ray_count && (i + 1) * levels <= FLIGHT_LEVELS; i++) {
        f->flyers[i].level = i * levels;
        vi_store(f->keys[i * levels], vi_splat(NO_KEY));
        f->links[i * levels] = no_links;
        f->idle.at[f->idle.count++] = &f->flyers[i];
    }
}

/* There must be an idle flyer. `hit` holds a miss until the ray finds better. */
VRC_INLINE void take_off(flight *f, const vrc_ray *ray, vrc_hit *hit)
{
    flyer *r = f->idle.at[f->idle.count - 1];
    *hit = vrc_miss();
    if (!begin_trace(ray, &r->tracer)) return;
    r->top = r->level;
    r->beyond = key_beyond(r->tracer.slabs.end);
    r->block = vrc_bvh_node_at(&f->bvh, f->bvh.root);
    r->ray = ray, r->hit = hit;
    f->idle.count--;
    f->flying.at[f->flying.count++] = f->at_node.at[f->at_node.count++] = r;
}

VRC_INLINE void test_nodes(flight *f)
{
    for (size_t i = 0, count = f->at_node.count; i < count; i++) {
        flyer *r = f->at_node.at[i];
        const uint32_t top = r->top;
        const reach children = ray_node_test(&r->tracer.slabs, r->block);
        f->links[top + 1] = vrc_node_refs(r->block, W);
        vi_store(f->keys[top + 1], keys_of(children));
        r->top = top + (vm_bits(children.lanes) != 0);
    }
}

/* A leaf's candidates wait just above the ray's stack. */
VRC_INLINE void test_leaves(flight *f)
{
    size_t found_count = 0;
    for (size_t i = 0, count = f->at_leaf.count; i < count; i++) {
        flyer *r = f->at_leaf.at[i];
        leaf_look look;
        look_at_leaf(&r->tracer.shear, 0, r->block, &look);
        const reach found = candidates_of(&look, &r->tracer.slabs);
        vi_store(f->keys[r->top + 1], keys_of(found));
        f->at_triangle.at[found_count] = r;
        found_count += vm_bits(found.lanes) != 0;
    }
    f->at_triangle.count = found_count;
}

VRC_INLINE void test_triangles(flight *f)
{
    for (size_t i = 0, count = f->at_triangle.count; i < count; i++) {
        flyer *r = f->at_triangle.at[i];
        try_candidates(r->ray, &r->tracer, r->block, vi_load(f->keys[r->top + 1]), r->hit);
        r->beyond = key_beyond(r->tracer.slabs.end);
    }
}

/* Takes the nearest child off each ray's latest level. */
VRC_INLINE void choose_children(flight *f)
{
    for (size_t i = 0, count = f->flying.count; i < count; i++) {
        flyer *r = f->flying.at[i];
        const uint32_t top = r->top;
        vi keys = vi_load(f->keys[top]);
        const uint32_t in_range = keys_before(keys, r->beyond);
        r->key = take_least(&keys);
        vi_store(f->keys[top], keys);
        r->level = top;
        r->top = top - !has_several(in_range);
    }
}

/* A ray whose child is out of range joins no queue, and tries its next level in the next round. */
VRC_INLINE void queue_up(flight *f)
{
    const vrc_bvh bvh = f->bvh;
    size_t nodes = 0, leaves = 0, flying = 0, idle = f->idle.count;
    for (size_t i = 0, count = f->flying.count; i < count; i++) {
        flyer *r = f->flying.at[i];
        const uint32_t *links = f->links[r->level];
        const uint32_t is_reached = r->key < r->beyond, link = links[r->key & LANE_BITS] & (0 - is_reached);
        const uint32_t is_leaf = vrc_ref_is_leaf(link), is_done = links == no_links;
        r->block = vrc_bvh_node_at(&bvh, link - is_leaf);
        prefetch_block(&bvh, link);
        f->at_node.at[nodes] = f->at_leaf.at[leaves] = f->flying.at[flying] = f->idle.at[idle] = r;
        nodes += is_reached - is_leaf, leaves += is_leaf, flying += 1 - is_done, idle += is_done;
    }
    f->at_node.count = nodes, f->at_leaf.count = leaves, f->flying.count = flying, f->idle.count = idle;
}

/* Each pass is short, so that the processor can overlap several rays' turns at it. */
static void fly_rays(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    _Alignas(64) flight f;
    begin_flight(&f, mesh, count);
    size_t next = 0;
    do {
        for (; next < count && f.idle.count; next++) take_off(&f, &rays[next], &hits[next]);
        test_nodes(&f);
        test_leaves(&f);
        test_triangles(&f);
        choose_children(&f);
        queue_up(&f);
    } while (next < count || f.flying.count);
}

#endif
