#include "culling.h"

#include <stdlib.h>

#include "util.h"

void list_instances(instance_list *list, const vrc_scene *scene, const vrc_frustum *frustum)
{
    list->items = reserve(list->items, &list->capacity, vrc_scene_instance_count(scene), sizeof *list->items);
    list->count = vrc_scene_instances_in_frustum(scene, frustum, NULL, list->items, list->capacity, NULL);
}

void remove_instances(instance_list *list, const instance_list *other)
{
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t index = list->items[i].index;
        while (next < other->count && other->items[next].index < index) next++;
        if (next == other->count || other->items[next].index != index) list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void draw_culled(renderer *r, culling *c, const vrc_scene *scene, const vrc_frustum *frustum,
                 void (*draw)(renderer *r, void *user, vrc_instance instance), void *user)
{
    list_instances(&c->seen, scene, frustum);
    for (size_t i = 0; i < c->seen.count; i++) draw(r, user, c->seen.items[i]);

    vrc_frustum sunlit;
    if (!shadow_frustum(r, &sunlit)) return;
    list_instances(&c->casters, scene, &sunlit);
    remove_instances(&c->casters, &c->seen);
    for (size_t i = 0; i < c->casters.count; i++) draw(r, user, c->casters.items[i]);
}

void culling_free(culling *c)
{
    free(c->seen.items);
    free(c->casters.items);
    *c = (culling){0};
}
