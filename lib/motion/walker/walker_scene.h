/* The triangles that a walker collides with: those of its local scene, at one time in the step. */
#ifndef VRC_MOTION_WALKER_WALKER_SCENE_H
#define VRC_MOTION_WALKER_WALKER_SCENE_H

#include "motion/local_scene.h"
#include "motion/walker/triangle_cache.h"

typedef enum vrc_part_selection {
    VRC_ALL_PARTS,
    VRC_STATIC_PART,
    VRC_MOVERS,
    VRC_ONE_MOVER
} vrc_part_selection;

/* Where the walker comes from, which decides the one-way triangles that it meets. */
typedef struct vrc_one_way_origin {
    const vrc_upright_capsule *capsule; /* If NULL, it comes from far above. */
    double tolerance;                   /* A capsule that penetrates no deeper than this is still in front. */
    const vrc_local_scene *moving; /* If not NULL, the capsule was there at `time` of this local scene. */
    double time;
    bool *has_met; /* If not NULL, it is set when a query meets a one-way triangle. */
} vrc_one_way_origin;

typedef struct vrc_walker_scene {
    const vrc_scene *scene;
    vrc_filter filter;
    struct vrc_own_filter {
        vrc_instance instance;
        bool (*accept)(void *user, vrc_instance instance, uint32_t triangle);
        void *user;
    } own; /* For a headset query of an attached walker: its instance, and the caller's callback. */
    const affine *frame;
    const vrc_triangle_cache *cache; /* May be NULL. */
    vrc_one_way_origin origin;
    bool is_one_way_only; /* Queries meet all one-way triangles, from either side, and no others. */

    /* Queries see this local scene's movers at `time`. If it is NULL, they see the scene as it is now. */
    const vrc_local_scene *moving;
    double time;
    vrc_part_selection parts; /* Of that local scene. */
    vrc_instance mover;       /* For VRC_ONE_MOVER. */
} vrc_walker_scene;

/* Reads the caller's filter, which may be NULL. */
vrc_status vrc_walker_scene_init(vrc_walker_scene *local, const vrc_scene *scene, const vrc_filter *filter);

/* Casts a ray in the world. It passes through the back faces of one-way instances. `hit` may be NULL. */
bool vrc_walker_scene_cast_ray(const vrc_walker_scene *local, const vrc_ray *ray, vrc_hit *hit);

/* `to_now` maps a query in the world at the time to the scene as it is now. It is NULL for the static part.
 */
typedef bool vrc_part_visitor(void *user, const vrc_filter *filter, const affine *to_now);

/* Visits the parts that can touch a capsule. Returns false as soon as `visit` does. */
bool vrc_walker_scene_visit_parts(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                                  vrc_part_visitor *visit, void *user);

typedef void vrc_dtriangle_visitor(void *user, const vrc_world_dtriangle *triangle);

/* Visits every triangle that a sphere touches as it is lowered from the top of the region to its base, and
 * some near it. Which of those, and the order, depend on the cache and the kernel, so the visitor's result
 * must not depend on either. The visitor may raise `*lowest`, the height down to which the sphere's base must
 * go. */
void vrc_walker_scene_visit_down(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                                 const double *lowest, vrc_dtriangle_visitor *visit, void *user);

/* Returns whether a triangle penetrates the capsule by more than `linear_slop`, and if so writes the deepest
 * one. `deepest` may be NULL, which is faster. */
bool vrc_walker_scene_overlap(const vrc_walker_scene *local, const vrc_upright_capsule *capsule,
                              double linear_slop, vrc_world_dtriangle *deepest);

#endif
