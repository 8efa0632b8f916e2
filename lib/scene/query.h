/* What every query on a scene starts with: the filter, and the instance that is being searched. */
#ifndef VRC_SCENE_QUERY_H
#define VRC_SCENE_QUERY_H

#include "core/desc.h"
#include "scene/scene_internal.h"

#include <string.h>

/* The first member of a query's own state. */
typedef struct vrc_query {
    vrc_search search;
    const vrc_scene *scene;
    vrc_filter filter;
    uint32_t lone; /* The only instance that can answer, or VRC_NO_SLOT when the tree must be walked. */
    const vrc_slot *slot;
    vrc_instance instance;
} vrc_query;

/* The size of the first release's filter, which is what one without a struct_size is taken to have. */
#define VRC_FIRST_FILTER_SIZE (offsetof(vrc_filter, flags) + sizeof(uint64_t))

VRC_INLINE bool vrc_read_filter(const vrc_filter *user, vrc_filter *filter)
{
    *filter = (vrc_filter){0};
    if (!user) return true;
    if (user->struct_size && user->struct_size != VRC_FIRST_FILTER_SIZE)
        return vrc_read_desc(user, filter, sizeof *filter, "vrc_filter", NULL) == VRC_OK;
    memcpy(filter, user, VRC_FIRST_FILTER_SIZE);
    return true;
}

/* False when nothing can answer. Leaves query->search to the caller. */
VRC_INLINE bool vrc_begin_query(vrc_query *query, const vrc_scene *scene, const vrc_filter *filter)
{
    if (!scene || !scene->boxes.item_count || !vrc_read_filter(filter, &query->filter)) return false;
    query->scene = scene;
    query->lone = VRC_NO_SLOT;
    const vrc_instance only = query->filter.only;
    if (only.index || only.generation) {
        const vrc_slot *slot = vrc_find_slot(scene, only);
        query->lone = only.index;
        return slot && slot->mesh->triangle_count;
    }
    const vrc_tree *tree = &scene->boxes.tree;
    if (scene->boxes.item_count == 1)
        query->lone = *vrc_node_links(vrc_tree_node_at(tree, tree->root), tree->width) >> 1;
    return true;
}

/* Makes an instance the one being searched, and says whether the filter's layers and handles pass it. */
VRC_INLINE bool vrc_enter_instance(vrc_query *query, uint32_t index)
{
    const vrc_filter *filter = &query->filter;
    query->slot = &query->scene->slots[index];
    query->instance = (vrc_instance){index, query->slot->generation};
    return (!filter->layers || (filter->layers & query->slot->layers)) &&
           !(filter->ignore.index == index && filter->ignore.generation == query->slot->generation) &&
           (query->lone == VRC_NO_SLOT || query->lone == index);
}

VRC_INLINE bool vrc_accepts(const vrc_query *query, uint32_t triangle)
{
    return !query->filter.accept || query->filter.accept(query->filter.user, query->instance, triangle);
}

VRC_INLINE bool vrc_wants_front_faces(const vrc_query *query)
{
    return query->filter.flags & VRC_FILTER_FRONT_FACES;
}

/* Orders equal results: by instance, then by triangle. */
VRC_INLINE uint64_t vrc_rank(vrc_instance instance, uint32_t triangle)
{
    return (uint64_t)instance.index << 32 | triangle;
}

/* Hands search.visit_instance each instance that may touch a finite box. */
VRC_INLINE void vrc_visit_instances_in_box(vrc_query *query, vrc_aabb box)
{
    if (query->lone != VRC_NO_SLOT)
        query->search.visit_instance(&query->search, query->lone);
    else
        query->scene->kernel->box_instances(&query->scene->boxes.tree, &box, &query->search);
}

/* Cuts a caller's box down to where things can be. False for NULL, a NaN or an empty box. */
static inline bool vrc_read_box(const vrc_aabb *user, vrc_aabb *box)
{
    if (!user || vrc_box_is_empty(*user)) return false;
    const vrc_vec3 most = {VRC_MAX_COORDINATE, VRC_MAX_COORDINATE, VRC_MAX_COORDINATE};
    *box = vrc_box_overlap(*user, (vrc_aabb){v3_negate(most), most});
    return !vrc_box_is_empty(*box);
}

#endif
