/* The triangles that a walker collides with: those of its local scene, at one time in the step. */
#ifndef VRC_MOTION_WALKER_WALKER_SCENE_H
#define VRC_MOTION_WALKER_WALKER_SCENE_H

#include "motion/local_scene.h"
#include "motion/walker/triangle_cache.h"

typedef struct vrc_walker_scene {
    const vrc_scene *scene;
    vrc_filter filter;
    const vrc_triangle_cache *cache; /* May be NULL. */

    /* Queries see this local scene's movers at `time`. If it is NULL, they see the scene as it is now. */
    const vrc_local_scene *moving;
    double time;
} vrc_walker_scene;

/* Reads the caller's filter, which may be NULL. */
vrc_status vrc_walker_scene_init(vrc_walker_scene *local, const vrc_scene *scene, const vrc_filter *filter);

typedef void vrc_dtriangle_visitor(void *user, const vrc_world_dtriangle *triangle);

/* Visits every triangle that touches the region, and some near it. Which of those, and the order, depend on
 * the cache and the kernel, so the visitor's result must not depend on either. */
void vrc_walker_scene_visit(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                            vrc_dtriangle_visitor *visit, void *user);

/* Returns whether a triangle penetrates the capsule by more than `linear_slop`, and writes the deepest one.
 * `deepest` may be NULL. */
bool vrc_walker_scene_overlap(const vrc_walker_scene *local, const vrc_upright_capsule *capsule,
                              double linear_slop, vrc_world_dtriangle *deepest);

#endif
