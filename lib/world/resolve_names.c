/* Resolves the names of models and parents to pointers, once the arrays have stopped growing. */
#include "world/world_internal.h"

static void sort_and_refuse_duplicates(vrc_lexer *lexer, vrc_names *names)
{
    vrc_names_sort(names);
    const vrc_name *duplicate = vrc_names_first_duplicate(names);
    if (duplicate)
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, duplicate->line,
                       "the name '%.48s' is already given on line %lu", duplicate->text,
                       (unsigned long)vrc_names_find(names, duplicate->text)->line);
}

static void resolve_object(vrc_world_loader *loader, vrc_object_entry *object)
{
    vrc_world *world = loader->world;
    object->base.model = vrc_world_find_model(world, object->model_name);
    if (!object->base.model && *object->model_name)
        vrc_lexer_fail(&loader->lexer, VRC_ERROR_FORMAT, object->line, "no model is named '%.48s'",
                       object->model_name);

    object->base.parent = vrc_world_find_object(world, object->parent_name);
    if (object->base.parent) {
        object->parent = (vrc_object_entry *)world->objects.items + object->base.parent->index;
        object->next_sibling = object->parent->first_child;
        object->parent->first_child = object;
    } else if (*object->parent_name) {
        vrc_lexer_fail(&loader->lexer, VRC_ERROR_FORMAT, object->line, "no object or group is named '%.48s'",
                       object->parent_name);
    }
}

/* Marks each object's unvisited ancestors with its `start`. Reaching the same mark again means a cycle. */
static void refuse_cycles(vrc_world_loader *loader)
{
    const vrc_world *world = loader->world;
    const vrc_object_entry *objects = world->objects.items;
    size_t *visited_from = vrc_allocate_zeroed(&world->allocator, world->objects.count, sizeof *visited_from);
    if (!vrc_world_check_allocation(loader, visited_from)) return;
    for (size_t start = 1; start <= world->objects.count; start++) {
        const vrc_object_entry *object = &objects[start - 1];
        for (; object && !visited_from[object->base.index]; object = object->parent)
            visited_from[object->base.index] = start;
        if (object && visited_from[object->base.index] == start)
            vrc_lexer_fail(&loader->lexer, VRC_ERROR_FORMAT, object->line, "'%.48s' is among its own parents",
                           object->base.name);
    }
    vrc_release(&world->allocator, visited_from);
}

void vrc_world_resolve_names(vrc_world_loader *loader)
{
    vrc_world *world = loader->world;
    sort_and_refuse_duplicates(&loader->lexer, &world->model_names);
    sort_and_refuse_duplicates(&loader->lexer, &world->object_names);
    vrc_object_entry *objects = world->objects.items;
    for (size_t i = 0; i < world->objects.count; i++) resolve_object(loader, &objects[i]);
    refuse_cycles(loader);
}
