/* The objects' transforms and their instances. */
#include "scene/instance_transform.h"
#include "world/world_internal.h"

static const vrc_mesh *mesh_of(const vrc_object_entry *object, vrc_role role)
{
    const vrc_world_model *model = object->shown.model;
    if (!model || !object->has_role[role]) return NULL;
    return role == VRC_SOLID ? model->collision_mesh : model->mesh;
}

static vrc_instance instance_of(const vrc_world_object *object, vrc_role role)
{
    return role == VRC_SOLID ? object->instance : object->visible_instance;
}

/* Works out the transforms of `top` and all below it. Returns the first that a scene would refuse, or NULL.
 */
static const vrc_object_entry *update_transforms(vrc_object_entry *top)
{
    const vrc_object_entry *refused = NULL;
    vrc_instance_transform placement;
    for (vrc_object_entry *object = top; object; object = vrc_next_below(top, object)) {
        vrc_world_object *shown = &object->shown;
        shown->transform =
            shown->parent ? vrc_mat4_multiply(&shown->parent->transform, &shown->local) : shown->local;
        for (vrc_role role = 0; role < VRC_ROLES && !refused; role++)
            if (!vrc_make_instance_transform(mesh_of(object, role), &shown->transform, &placement))
                refused = object;
    }
    return refused;
}

static void add_instance(vrc_loading *loading, vrc_object_entry *object, vrc_role role,
                         vrc_instance *instance)
{
    vrc_world *world = loading->world;
    const vrc_mesh *mesh = mesh_of(object, role);
    if (!mesh) return;
    const vrc_status status = vrc_scene_add(world->scenes[role], mesh, &object->shown.transform, instance);
    if (!vrc_loading_had_memory(loading, status == VRC_OK)) return;
    vrc_scene_set_layers(world->scenes[role], *instance, object->layers);

    /* A scene that has lost nothing hands out rising indices. */
    vrc_array *placed = &world->placed[role];
    while (placed->count <= instance->index && vrc_loading_goes_on(loading))
        vrc_loading_append(loading, placed, &object->shown.index, sizeof object->shown.index);
}

void vrc_world_place_objects(vrc_loading *loading)
{
    vrc_object_entry *objects = loading->world->objects.items;
    const size_t count = loading->world->objects.count;
    for (size_t i = 0; i < count; i++) {
        const vrc_object_entry *refused = objects[i].parent ? NULL : update_transforms(&objects[i]);
        if (refused)
            vrc_lexer_fail(&loading->words, VRC_ERROR_FORMAT, refused->line,
                           "the placement flattens the object, or takes it too far from the origin");
    }
    for (size_t i = 0; i < count && vrc_loading_goes_on(loading); i++) {
        add_instance(loading, &objects[i], VRC_SOLID, &objects[i].shown.instance);
        add_instance(loading, &objects[i], VRC_VISIBLE, &objects[i].shown.visible_instance);
    }
}

const vrc_world_object *vrc_world_instance_object(const vrc_world *world, const vrc_scene *scene,
                                                  vrc_instance instance)
{
    if (!world || !vrc_scene_mesh(scene, instance)) return NULL;
    const vrc_role role = scene == world->scenes[VRC_SOLID] ? VRC_SOLID : VRC_VISIBLE;
    const uint32_t *index = vrc_array_at(&world->placed[role], instance.index, sizeof *index);
    if (!index || scene != world->scenes[role]) return NULL;
    const vrc_world_object *object = vrc_world_object_at(world, *index);
    const vrc_instance own = instance_of(object, role);
    return own.index == instance.index && own.generation == instance.generation ? object : NULL;
}

static vrc_status move(vrc_world *world, const vrc_world_object *object, const vrc_mat4 *local,
                       vrc_status (*move_instance)(vrc_scene *, vrc_instance, const vrc_mat4 *))
{
    if (!object || vrc_world_object_at(world, object->index) != object) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_object_entry *top = (vrc_object_entry *)world->objects.items + object->index;
    const vrc_mat4 before = object->local;
    top->shown.local = local ? *local : vrc_mat4_identity();
    if (update_transforms(top)) {
        top->shown.local = before;
        update_transforms(top);
        return VRC_ERROR_INVALID_ARGUMENT;
    }
    /* What can still be refused is an instance that is none, or that the caller has removed. */
    for (const vrc_object_entry *below = top; below; below = vrc_next_below(top, below))
        for (vrc_role role = 0; role < VRC_ROLES; role++)
            move_instance(world->scenes[role], instance_of(&below->shown, role), &below->shown.transform);
    return VRC_OK;
}

vrc_status vrc_world_move(vrc_world *world, const vrc_world_object *object, const vrc_mat4 *local)
{
    return move(world, object, local, vrc_scene_move);
}

vrc_status vrc_world_teleport(vrc_world *world, const vrc_world_object *object, const vrc_mat4 *local)
{
    return move(world, object, local, vrc_scene_teleport);
}
