/* Batched raycasts. Coherent runs of rays are cast as packets, and the rest as a stream. */
#ifndef VRC_BVH_KERNEL_BATCH_H
#define VRC_BVH_KERNEL_BATCH_H

#include "bvh/kernel/packet.h"
#include "bvh/kernel/ray.h"
#include "bvh/kernel/ray_stream.h"

enum {
    MIN_STREAM_RAYS = 16,   /* Fewer rays than this are faster one at a time. */
    MAX_SKIPPED_TILES = 32, /* The limit on tiles that join the stream after a packet that did not pay. */
    /* A packet with fewer steps is followed by a larger one, and one with more steps by a smaller one. */
    FEW_PACKET_STEPS = 24,
    MANY_PACKET_STEPS = 48,
    STREAM_TILE_STEPS = 128 /* About the cost of a tile in the stream. */
};

/* Casts the packets. Writes where each other tile starts, and returns their number. A large packet shares
 * more work among its rays, but reaches more triangles. So its size follows the detail that the packet before
 * it met. */
static VRC_NOINLINE size_t cast_packets(vrc_ray_batch *batch, const vrc_ray *rays, size_t count,
                                        vrc_hit *hits, uint16_t *tiles)
{
    packet p;
    init_packet(&p, batch);
    size_t tile_count = 0, wanted = TILE_SIZE, backoff = 0, resume = 0;
    for (size_t first = 0; first < count;) {
        size_t size = first < resume ? 0 : wanted;
        while (size >= TILE_SIZE && (first + size > count || !may_be_packet(rays + first, size))) size /= 2;
        if (size < TILE_SIZE) {
            tiles[tile_count++] = (uint16_t)first;
            first += TILE_SIZE;
            continue;
        }
        if (first + 2 * size <= count) prefetch_bytes(rays + first + size, 0, size * sizeof *rays);
        const bool is_cast = cast_packet(&p, rays + first, size, hits + first);
        if (is_cast) first += size;
        if (is_cast && p.steps <= FEW_PACKET_STEPS && size < MAX_PACKET_SIZE) wanted = 2 * size;
        if (size > TILE_SIZE) {
            if (!is_cast || p.steps > MANY_PACKET_STEPS) wanted = size / 2;
        } else if (is_cast && p.steps <= STREAM_TILE_STEPS) {
            backoff = 0;
        } else {
            /* The next packets would probably not pay either. */
            resume = first + (backoff + !is_cast) * TILE_SIZE;
            if (backoff < MAX_SKIPPED_TILES) backoff = backoff ? 2 * backoff : 1;
        }
    }
    return tile_count;
}

static size_t cast_batch(vrc_ray_batch *batch, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    size_t hit_count = 0;
    for (size_t size; count; rays += size, hits += size, count -= size) {
        size = count < MAX_STREAM_RAYS ? count : MAX_STREAM_RAYS;
        if (VRC_SMALL_KERNEL || size < MIN_STREAM_RAYS ||
            (!batch->instances && !is_batchable(&batch->target))) {
            for (size_t i = 0; i < size; i++) cast_alone(batch, &rays[i], &hits[i]);
        } else {
            uint16_t tiles[MAX_STREAM_RAYS / TILE_SIZE];
            const size_t tile_count = cast_packets(batch, rays, size, hits, tiles);
            if (tile_count) cast_stream(batch, rays, size, tiles, tile_count, hits);
        }
        hit_count += vrc_count_hits(hits, size);
    }
    return hit_count;
}

static bool cast_one_at_mesh(vrc_ray_batch *batch, const vrc_ray *ray, vrc_hit *hit)
{
    return cast_ray(batch->target.bvh, ray, hit);
}

static size_t cast_rays(const vrc_bvh *bvh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    return cast_batch(&(vrc_ray_batch){.target.bvh = bvh, .cast_one = cast_one_at_mesh}, rays, count, hits);
}

#endif
