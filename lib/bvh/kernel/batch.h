/* Batched raycasts. Coherent runs of rays are cast as packets, and the rest as a stream. */
#ifndef VRC_BVH_KERNEL_BATCH_H
#define VRC_BVH_KERNEL_BATCH_H

#include "bvh/kernel/packet.h"
#include "bvh/kernel/ray.h"
#include "bvh/kernel/ray_stream.h"

enum {
    MIN_STREAM_RAYS = 16,    /* Fewer rays than this are faster one at a time. */
    MAX_SKIPPED_PACKETS = 8, /* The limit on packets skipped after a failed one. */
    CHUNK_SIZE = 4096        /* The rays of a batch that are sorted into packets and a stream at once. */
};

/* Casts the packets. Writes where each other run of PACKET_SIZE rays starts, and returns their number. */
static VRC_NOINLINE size_t cast_packets(vrc_ray_batch *batch, const vrc_ray *rays, size_t count,
                                        vrc_hit *hits, uint16_t *runs)
{
    packet p;
    init_packet(&p, batch);
    size_t run_count = 0, failures = 0, to_skip = 0;
    for (size_t first = 0; first < count; first += PACKET_SIZE) {
        if (to_skip) {
            to_skip--;
        } else if (first + PACKET_SIZE <= count && may_be_packet(rays + first)) {
            if (cast_packet(&p, rays + first, hits + first)) {
                failures = 0;
                continue;
            }
            /* The next packets would probably fail too, and a failed attempt costs time. */
            to_skip = failures;
            failures += failures < MAX_SKIPPED_PACKETS;
        }
        runs[run_count++] = (uint16_t)first;
    }
    return run_count;
}

static size_t cast_batch(vrc_ray_batch *batch, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    size_t hit_count = 0;
    for (size_t size; count; rays += size, hits += size, count -= size) {
        size = count < CHUNK_SIZE ? count : CHUNK_SIZE;
        if (size < MIN_STREAM_RAYS || (!batch->instances && !is_batchable(&batch->target))) {
            for (size_t i = 0; i < size; i++) cast_alone(batch, &rays[i], &hits[i]);
        } else {
            uint16_t runs[CHUNK_SIZE / PACKET_SIZE];
            const size_t run_count = cast_packets(batch, rays, size, hits, runs);
            if (run_count) cast_stream(batch, rays, size, runs, run_count, hits);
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
