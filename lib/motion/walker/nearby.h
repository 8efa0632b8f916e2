/* The triangles around a walker. One scene query fetches them for many steps. What is visited does not
 * depend on what has been fetched, but its order does. */
#ifndef VRC_MOTION_WALKER_NEARBY_H
#define VRC_MOTION_WALKER_NEARBY_H

#include "motion/instance_motion.h"
#include "motion/walker/facet.h"

enum { VRC_PATCH_CAPACITY = 512 };

/* A copy of a scene's triangles in a box. All zero is a valid start. */
typedef struct vrc_patch {
    const vrc_scene *scene;
    uint64_t revision;
    vrc_filter filter;
    bool has_box, is_crowded; /* A crowded box has more triangles than fit. */
    vrc_aabb box;
    size_t count;
    vrc_aabb bounds[VRC_PATCH_CAPACITY];
    vrc_scene_triangle triangles[VRC_PATCH_CAPACITY];
} vrc_patch;

typedef struct vrc_nearby {
    const vrc_scene *scene;
    vrc_filter filter;
    const vrc_patch *patch; /* May be NULL. */

    /* These instances are seen where they were at a moment of their passage. */
    const vrc_instance_motion *passages;
    size_t passage_count;
    double moment;
} vrc_nearby;

/* Reads the caller's filter, which may be NULL. */
vrc_status vrc_nearby_open(vrc_nearby *nearby, const vrc_scene *scene, const vrc_filter *filter);

/* Empties the patch and returns true if what is solid may have changed since it was last renewed. */
bool vrc_patch_renew(vrc_patch *patch, const vrc_nearby *nearby);

/* Makes the patch hold all of `needed`. When it has to ask the scene, it adds some of the way ahead. */
void vrc_patch_cover(vrc_patch *patch, const vrc_pillar *needed, dvec3 heading);

typedef void vrc_facet_visitor(void *user, const vrc_facet *facet);

/* Visits the triangles whose bounds touch the region. */
void vrc_nearby_visit(const vrc_nearby *nearby, const vrc_pillar *region, vrc_facet_visitor *visit,
                      void *user);

/* Finds the triangle that reaches furthest into a pillar, if any does by more than `tolerance`. `deepest`
 * may be NULL. */
bool vrc_nearby_overlap(const vrc_nearby *nearby, const vrc_pillar *pillar, double tolerance,
                        vrc_facet *deepest);

#endif
