/* The triangles near a walker. One scene query fills a cache that serves many steps. */
#ifndef VRC_MOTION_WALKER_TRIANGLE_CACHE_H
#define VRC_MOTION_WALKER_TRIANGLE_CACHE_H

#include "motion/walker/frame.h"

enum { VRC_TRIANGLE_CACHE_CAPACITY = 512 };

/* A copy of a scene's triangles that touch a capsule as it is swept horizontally. Zero-initialise it. */
typedef struct vrc_triangle_cache {
    const vrc_scene *scene;
    uint64_t revision;
    vrc_filter filter;
    bool is_filled;
    bool overflowed; /* The sweep met more triangles than fit. */
    bool has_one_way;
    bool was_emptied; /* By an edit or by the filter, since it was last filled. */

    vrc_upright_capsule capsule; /* At the start of the sweep. */
    dvec3 direction;
    double length;
    vrc_aabb aabb; /* Of the sweep, in the world. */

    size_t count;
    /* The triangles' AABBs in the walker's frame, by axis, so that a loop over them is vectorised. */
    float low[3][VRC_TRIANGLE_CACHE_CAPACITY], high[3][VRC_TRIANGLE_CACHE_CAPACITY];
    vrc_near_triangle triangles[VRC_TRIANGLE_CACHE_CAPACITY];
} vrc_triangle_cache;

/* Starts a step. Empties the cache if the filter has changed or its region has been edited since the last
 * call. Returns false only if the triangles that touch `needed` are the same as then. */
bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_scene *scene, const vrc_filter *filter,
                             const vrc_upright_capsule *needed);

/* Makes the cache cover `needed`. A refill also covers the way ahead, along the horizontal `heading`. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const affine *frame,
                                 const vrc_upright_capsule *needed, dvec3 heading);

/* Call it when the frame changes. */
static inline void vrc_triangle_cache_empty(vrc_triangle_cache *cache)
{
    cache->is_filled = false;
    cache->was_emptied = true;
}

/* Whether the sweep contains a region. */
static inline bool vrc_triangle_cache_covers(const vrc_triangle_cache *cache,
                                             const vrc_upright_capsule *region)
{
    const vrc_upright_capsule *swept = &cache->capsule;
    const dvec3 offset = d3_sub(region->base, swept->base), direction = cache->direction;
    const double along = double_clamp(offset.x * direction.x + offset.z * direction.z, 0, cache->length);
    const double slack = swept->radius - region->radius;
    const double below = slack - offset.y, above = offset.y + region->height - swept->height + slack;
    const dvec3 apart = d3(offset.x - along * direction.x, double_max(double_max(below, above), 0),
                           offset.z - along * direction.z);
    return cache->is_filled && slack >= 0 && d3_dot(apart, apart) <= slack * slack;
}

#endif
