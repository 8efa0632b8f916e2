/* Frustum culling of a scene's instances. */
#ifndef COMMON_CULLING_H
#define COMMON_CULLING_H

#include "renderer.h"

/* Start with all zeros, and free() the items. */
typedef struct instance_list {
    vrc_instance *items; /* In order of index. */
    size_t count, capacity;
} instance_list;

void list_instances(instance_list *list, const vrc_scene *scene, const vrc_frustum *frustum);

/* Takes out of `list` what `other` holds. */
void remove_instances(instance_list *list, const instance_list *other);

typedef struct culling {
    instance_list seen;
    instance_list casters; /* Outside the view, but they may cast shadows into it. */
} culling;

/* Calls `draw` for each instance in the frustum, and for each whose shadow may fall in the view. */
void draw_culled(renderer *r, culling *c, const vrc_scene *scene, const vrc_frustum *frustum,
                 void (*draw)(renderer *r, void *user, vrc_instance instance), void *user);

void culling_free(culling *c);

#endif
