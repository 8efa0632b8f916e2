/* Batched raycasts on a mesh. Coherent runs of rays are cast as packets, and the rest as a stream. */
#ifndef VRC_BVH_KERNEL_BATCH_H
#define VRC_BVH_KERNEL_BATCH_H

#include "bvh/kernel/packet.h"
#include "bvh/kernel/ray_stream.h"

enum {
    MIN_STREAM_RAYS = 24,   /* Fewer rays than this are faster one at a time. */
    MAX_SKIPPED_PACKETS = 8 /* The limit on packets skipped after a failed one. */
};

static void cast_incoherent(const vrc_bvh *bvh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    if (count >= MIN_STREAM_RAYS) {
        cast_stream(bvh, rays, count, hits);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!cast_ray(bvh, &rays[i], &hits[i])) hits[i] = vrc_miss();
}

static size_t cast_rays(const vrc_bvh *bvh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    size_t done = 0, failures = 0;
    for (size_t next = 0; next + PACKET_SIZE <= count; next += PACKET_SIZE) {
        if (!may_be_packet(rays + next)) continue;
        if (cast_packet(bvh, rays + next, hits + next)) {
            cast_incoherent(bvh, rays + done, next - done, hits + done);
            done = next + PACKET_SIZE;
            failures = 0;
        } else {
            /* The next packets would probably fail too, and a failed attempt costs time. */
            next += failures * PACKET_SIZE;
            failures += failures < MAX_SKIPPED_PACKETS;
        }
    }
    cast_incoherent(bvh, rays + done, count - done, hits + done);
    return vrc_count_hits(hits, count);
}

#endif
