/* The accessors of a loaded world. */
#include "math/aabb.h"
#include "world/world_internal.h"

vrc_scene *vrc_world_scene(vrc_world *world) { return world ? world->scenes[VRC_SOLID] : NULL; }
vrc_scene *vrc_world_visible_scene(vrc_world *world) { return world ? world->scenes[VRC_VISIBLE] : NULL; }

vrc_aabb vrc_world_bounds(const vrc_world *world)
{
    vrc_aabb all = aabb_empty();
    for (size_t i = 0; i < vrc_world_object_count(world); i++) {
        const vrc_world_object *object = vrc_world_object_at(world, i);
        const vrc_model_entry *model = (const vrc_model_entry *)object->model;
        if (model) all = aabb_union(all, vrc_mat4_transform_aabb(&object->transform, &model->bounds));
    }
    return all;
}

size_t vrc_world_object_count(const vrc_world *world) { return world ? world->objects.count : 0; }
size_t vrc_world_model_count(const vrc_world *world) { return world ? world->models.count : 0; }
size_t vrc_world_start_count(const vrc_world *world) { return world ? world->starts.count : 0; }
size_t vrc_world_waypoint_count(const vrc_world *world) { return world ? world->waypoints.count : 0; }
size_t vrc_world_light_count(const vrc_world *world) { return world ? world->lights.count : 0; }

/* An entry's first member is its public struct. */
const vrc_world_object *vrc_world_object_at(const vrc_world *world, size_t index)
{
    return world ? vrc_array_at(&world->objects, index, sizeof(vrc_object_entry)) : NULL;
}

const vrc_world_model *vrc_world_model_at(const vrc_world *world, size_t index)
{
    return world ? vrc_array_at(&world->models, index, sizeof(vrc_model_entry)) : NULL;
}

const vrc_world_place *vrc_world_start_at(const vrc_world *world, size_t index)
{
    return world ? vrc_array_at(&world->starts, index, sizeof(vrc_world_place)) : NULL;
}

const vrc_world_place *vrc_world_waypoint_at(const vrc_world *world, size_t index)
{
    return world ? vrc_array_at(&world->waypoints, index, sizeof(vrc_world_place)) : NULL;
}

const vrc_world_light *vrc_world_light_at(const vrc_world *world, size_t index)
{
    return world ? vrc_array_at(&world->lights, index, sizeof(vrc_world_light)) : NULL;
}

const vrc_world_object *vrc_world_find_object(const vrc_world *world, const char *name)
{
    const vrc_name *found = world && name ? vrc_names_find(&world->object_names, name) : NULL;
    return found ? vrc_world_object_at(world, found->item) : NULL;
}

const vrc_world_model *vrc_world_find_model(const vrc_world *world, const char *name)
{
    const vrc_name *found = world && name ? vrc_names_find(&world->model_names, name) : NULL;
    return found ? vrc_world_model_at(world, found->item) : NULL;
}

const vrc_world_fog *vrc_world_get_fog(const vrc_world *world)
{
    return world && world->has_fog ? &world->fog : NULL;
}
