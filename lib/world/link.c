/* From the names of models and parents to pointers, once the arrays have stopped growing. */
#include "world/world_internal.h"

static void sort_and_refuse_repeats(vrc_lexer *words, vrc_names *names)
{
    vrc_names_sort(names);
    const vrc_name *repeat = vrc_names_first_repeat(names);
    if (repeat)
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, repeat->line, "the name '%.48s' is already given on line %lu",
                       repeat->text, (unsigned long)vrc_names_find(names, repeat->text)->line);
}

static void link_object(vrc_loading *loading, vrc_object_entry *object)
{
    vrc_world *world = loading->world;
    object->shown.model = vrc_world_find_model(world, object->model_name);
    if (!object->shown.model && *object->model_name)
        vrc_lexer_fail(&loading->words, VRC_ERROR_FORMAT, object->line, "no model is named '%.48s'",
                       object->model_name);

    object->shown.parent = vrc_world_find_object(world, object->parent_name);
    if (object->shown.parent) {
        object->parent = (vrc_object_entry *)world->objects.items + object->shown.parent->index;
        object->next_sibling = object->parent->first_child;
        object->parent->first_child = object;
    } else if (*object->parent_name) {
        vrc_lexer_fail(&loading->words, VRC_ERROR_FORMAT, object->line, "no object or group is named '%.48s'",
                       object->parent_name);
    }
}

/* Walks up from each object in turn, leaving that walk's number behind and stopping at any earlier one. */
static void refuse_loops(vrc_loading *loading)
{
    const vrc_world *world = loading->world;
    const vrc_object_entry *objects = world->objects.items;
    size_t *walks = vrc_allocate_zeroed(&world->allocator, world->objects.count, sizeof *walks);
    if (!vrc_loading_had_memory(loading, walks)) return;
    for (size_t walk = 1; walk <= world->objects.count; walk++) {
        const vrc_object_entry *object = &objects[walk - 1];
        for (; object && !walks[object->shown.index]; object = object->parent)
            walks[object->shown.index] = walk;
        if (object && walks[object->shown.index] == walk)
            vrc_lexer_fail(&loading->words, VRC_ERROR_FORMAT, object->line,
                           "'%.48s' is among its own parents", object->shown.name);
    }
    vrc_release(&world->allocator, walks);
}

void vrc_world_link(vrc_loading *loading)
{
    vrc_world *world = loading->world;
    sort_and_refuse_repeats(&loading->words, &world->model_names);
    sort_and_refuse_repeats(&loading->words, &world->object_names);
    vrc_object_entry *objects = world->objects.items;
    for (size_t i = 0; i < world->objects.count; i++) link_object(loading, &objects[i]);
    refuse_loops(loading);
}
