/* Many rays through a mesh, each run of them by the method that suits it. */
#ifndef VRC_BVH_KERNEL_BATCH_H
#define VRC_BVH_KERNEL_BATCH_H

#include "bvh/kernel/packet.h"
#include "bvh/kernel/ray_stream.h"

enum {
    FEWEST_FLOWN = 24, /* Fewer rays than this cannot keep a flight busy. */
    MOST_SKIPPED = 8   /* Packets that are not tried after others failed. */
};

static void cast_apart(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    if (count >= FEWEST_FLOWN) {
        fly_rays(mesh, rays, count, hits);
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (!cast_ray(mesh, &rays[i], &hits[i])) hits[i] = vrc_miss();
}

static size_t cast_rays(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    size_t done = 0, failures = 0;
    for (size_t next = 0; next + PACKET <= count; next += PACKET) {
        if (!may_be_packet(rays + next)) continue;
        if (cast_packet(mesh, rays + next, hits + next)) {
            cast_apart(mesh, rays + done, next - done, hits + done);
            done = next + PACKET;
            failures = 0;
        } else {
            /* Its neighbours would probably fail too, and a failure costs time. */
            next += failures * PACKET;
            failures += failures < MOST_SKIPPED;
        }
    }
    cast_apart(mesh, rays + done, count - done, hits + done);
    return vrc_count_hits(hits, count);
}

#endif
