/* The triangles near a walker. One scene query fills a cache that serves many steps. */
#ifndef VRC_MOTION_WALKER_TRIANGLE_CACHE_H
#define VRC_MOTION_WALKER_TRIANGLE_CACHE_H

#include "motion/walker/upright_capsule.h"

static inline vrc_capsule vrc_capsule_of_upright(const vrc_upright_capsule *capsule)
{
    const dvec3 base = capsule->base;
    return (vrc_capsule){d3_round(d3(base.x, base.y + capsule->radius, base.z)),
                         d3_round(d3(base.x, base.y + capsule->height - capsule->radius, base.z)),
                         (float)capsule->radius};
}

enum { VRC_TRIANGLE_CACHE_CAPACITY = 512 };

/* A copy of a scene's triangles in a box. Zero-initialise it. */
typedef struct vrc_triangle_cache {
    const vrc_scene *scene;
    uint64_t revision;
    vrc_filter filter;
    bool has_box, overflowed; /* It overflows if the box has more triangles than fit. */
    vrc_aabb box;
    size_t count;
    vrc_aabb bounds[VRC_TRIANGLE_CACHE_CAPACITY];
    vrc_scene_triangle triangles[VRC_TRIANGLE_CACHE_CAPACITY];
} vrc_triangle_cache;

/* Starts a step. Empties the cache if the filter has changed or its region has been edited since the last
 * call. Returns false only if the triangles that touch `needed` are the same as then. */
bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_scene *scene, const vrc_filter *filter,
                             const vrc_upright_capsule *needed);

/* Makes the cache cover `needed`. A refill adds a margin, mostly in the direction of `heading`. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading);

/* Whether it has every triangle that touches a region. */
bool vrc_triangle_cache_holds(const vrc_triangle_cache *cache, const vrc_upright_capsule *region);

#endif
