/* The state that all scene queries share: the filter and the current instance. */
#ifndef VRC_SCENE_QUERY_H
#define VRC_SCENE_QUERY_H

#include "scene/filter.h"
#include "scene/scene_internal.h"

/* The base of every scene query: the first member of its struct. */
typedef struct vrc_query {
    vrc_collector collector;
    const vrc_scene *scene;
    vrc_filter filter;
    uint32_t single_instance; /* The only candidate, or VRC_NO_SLOT to traverse the BVH. */
    const vrc_instance_hot *slot;
    vrc_instance instance;
} vrc_query;

/* False if no instance can match. The caller sets query->collector. */
VRC_INLINE bool vrc_begin_query(vrc_query *query, const vrc_scene *scene, const vrc_filter *filter)
{
    if (!scene || !scene->instance_bvh.item_count || vrc_read_filter(filter, &query->filter, NULL) != VRC_OK)
        return false;
    query->scene = scene;
    query->single_instance = VRC_NO_SLOT;
    const vrc_instance only = query->filter.only;
    if (only.index || only.generation) {
        const vrc_instance_hot *slot = vrc_find_slot(scene, only);
        query->single_instance = only.index;
        return slot && slot->mesh->triangle_count;
    }
    const vrc_bvh *bvh = &scene->instance_bvh.bvh;
    if (scene->instance_bvh.item_count == 1)
        query->single_instance = *vrc_node_refs(vrc_bvh_node_at(bvh, bvh->root), bvh->width) >> 1;
    return true;
}

/* Sets the current instance. Returns whether it passes the filter's `layers`, `ignore`, `only`,
 * VRC_FILTER_SENSORS and VRC_FILTER_NO_CHARACTERS. */
VRC_INLINE bool vrc_enter_instance(vrc_query *query, uint32_t index)
{
    const vrc_filter *filter = &query->filter;
    query->slot = &query->scene->slots[index];
    query->instance = (vrc_instance){index, query->slot->generation};
    const uint32_t mask = filter->layers ? filter->layers : UINT32_MAX;
    return ((mask & query->slot->layers) ||
            ((filter->flags & VRC_FILTER_SENSORS) && (mask & query->scene->cold[index].layers))) &&
           !(filter->ignore.index == index && filter->ignore.generation == query->slot->generation) &&
           !((filter->flags & VRC_FILTER_NO_CHARACTERS) && query->scene->cold[index].character) &&
           (query->single_instance == VRC_NO_SLOT || query->single_instance == index);
}

VRC_INLINE bool vrc_accepts(const vrc_query *query, uint32_t triangle)
{
    return !query->filter.accept || query->filter.accept(query->filter.user, query->instance, triangle);
}

VRC_INLINE bool vrc_wants_front_faces(const vrc_query *query)
{
    return query->filter.flags & VRC_FILTER_FRONT_FACES;
}

/* Calls collector.visit_instance for each instance that may overlap a finite AABB. */
VRC_INLINE void vrc_visit_instances_in_aabb(vrc_query *query, vrc_aabb box)
{
    if (query->single_instance != VRC_NO_SLOT)
        query->collector.visit_instance(&query->collector, query->single_instance);
    else
        query->scene->kernel->aabb_instances(&query->scene->instance_bvh.bvh, &box, &query->collector);
}

/* Orders items that start with a vrc_instance. */
static inline bool vrc_has_lower_index(const void *first, const void *second, const void *context)
{
    (void)context;
    return ((const vrc_instance *)first)->index < ((const vrc_instance *)second)->index;
}

/* Clamps a caller's AABB to VRC_MAX_COORDINATE. False for NULL, a NaN or an empty box. */
static inline bool vrc_read_aabb(const vrc_aabb *user, vrc_aabb *box)
{
    if (!user || aabb_is_empty(*user)) return false;
    const vrc_vec3 limit = {VRC_MAX_COORDINATE, VRC_MAX_COORDINATE, VRC_MAX_COORDINATE};
    *box = aabb_intersection(*user, (vrc_aabb){v3_negate(limit), limit});
    return !aabb_is_empty(*box);
}

#endif
