/* The triangles near a walker. One scene query fills a cache that serves many steps. The cache changes the
 * order in which triangles are visited, but not which ones are. */
#ifndef VRC_MOTION_WALKER_LOCAL_SCENE_H
#define VRC_MOTION_WALKER_LOCAL_SCENE_H

#include "motion/instance_motion.h"
#include "motion/walker/upright_capsule.h"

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

typedef struct vrc_local_scene {
    const vrc_scene *scene;
    vrc_filter filter;
    const vrc_triangle_cache *cache; /* May be NULL. */

    /* Queries see these instances at `time_fraction` of their motion. */
    const vrc_instance_motion *motions;
    size_t motion_count;
    double time_fraction;
} vrc_local_scene;

/* Reads the caller's filter, which may be NULL. */
vrc_status vrc_local_scene_init(vrc_local_scene *local, const vrc_scene *scene, const vrc_filter *filter);

/* Empties the cache and returns true if the scene or the filter may have changed since the last call. */
bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_local_scene *local);

/* Makes the cache cover `needed`. A refill adds a margin, mostly in the direction of `heading`. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading);

typedef void vrc_dtriangle_visitor(void *user, const vrc_world_dtriangle *triangle);

/* Visits the triangles whose bounds overlap the region. */
void vrc_local_scene_visit(const vrc_local_scene *local, const vrc_upright_capsule *region,
                           vrc_dtriangle_visitor *visit, void *user);

/* Returns whether a triangle penetrates the capsule by more than `linear_slop`, and writes the deepest one.
 * `deepest` may be NULL. */
bool vrc_local_scene_overlap(const vrc_local_scene *local, const vrc_upright_capsule *capsule,
                             double linear_slop, vrc_world_dtriangle *deepest);

#endif
