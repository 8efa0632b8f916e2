/* The objects' transforms and their instances. */
#include "scene/instance_transform.h"
#include "world/world_internal.h"

static const vrc_mesh *mesh_of(const vrc_object_entry *object, vrc_role role)
{
    const vrc_world_model *model = object->base.model;
    if (!model || !object->has_role[role]) return NULL;
    return role == VRC_SOLID ? model->collision_mesh : model->mesh;
}

static vrc_instance instance_of(const vrc_world_object *object, vrc_role role)
{
    return role == VRC_SOLID ? object->instance : object->visible_instance;
}

/* Recomputes the transforms in a subtree. Returns why a scene would refuse one, and writes that object's
 * line, or returns NULL. */
static const char *update_transforms(vrc_object_entry *root, uint32_t *line)
{
    const char *refusal = NULL;
    vrc_instance_transform transform;
    for (vrc_object_entry *object = root; object; object = vrc_next_in_subtree(root, object)) {
        vrc_world_object *base = &object->base;
        base->transform =
            base->parent ? vrc_mat4_multiply(&base->parent->transform, &base->local) : base->local;
        for (vrc_role role = 0; role < VRC_ROLES && !refusal; role++) {
            refusal = vrc_transform_refusal(mesh_of(object, role), &base->transform, &transform);
            *line = object->line;
        }
    }
    return refusal;
}

static void add_instance(vrc_world_loader *loader, vrc_object_entry *object, vrc_role role,
                         vrc_instance *instance)
{
    vrc_world *world = loader->world;
    const vrc_mesh *mesh = mesh_of(object, role);
    if (!mesh) return;
    const vrc_instance_desc desc = {.struct_size = sizeof desc,
                                    .transform = &object->base.transform,
                                    .flags = role == VRC_SOLID ? object->flags : 0};
    const vrc_status status = vrc_scene_add_with(world->scenes[role], mesh, &desc, instance);
    if (!vrc_world_check_allocation(loader, status == VRC_OK)) return;
    vrc_scene_set_layers(world->scenes[role], *instance, object->layers); /* They may be zero. */

    /* A scene with no removals assigns increasing indices. */
    vrc_array *instance_objects = &world->instance_objects[role];
    while (instance_objects->count <= instance->index && vrc_world_loader_ok(loader))
        vrc_world_append(loader, instance_objects, &object->base.index, sizeof object->base.index);
}

void vrc_world_add_instances(vrc_world_loader *loader)
{
    vrc_object_entry *objects = loader->world->objects.items;
    const size_t count = loader->world->objects.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t line;
        const char *refusal = objects[i].parent ? NULL : update_transforms(&objects[i], &line);
        if (refusal) vrc_lexer_fail(&loader->lexer, VRC_ERROR_FORMAT, line, "%s", refusal);
    }
    for (size_t i = 0; i < count && vrc_world_loader_ok(loader); i++) {
        add_instance(loader, &objects[i], VRC_SOLID, &objects[i].base.instance);
        add_instance(loader, &objects[i], VRC_VISIBLE, &objects[i].base.visible_instance);
    }
}

const vrc_world_object *vrc_world_instance_object(const vrc_world *world, const vrc_scene *scene,
                                                  vrc_instance instance)
{
    if (!world || !vrc_scene_mesh(scene, instance)) return NULL;
    const vrc_role role = scene == world->scenes[VRC_SOLID] ? VRC_SOLID : VRC_VISIBLE;
    const uint32_t *index = vrc_array_at(&world->instance_objects[role], instance.index, sizeof *index);
    if (!index || scene != world->scenes[role]) return NULL;
    const vrc_world_object *object = vrc_world_object_at(world, *index);
    const vrc_instance own = instance_of(object, role);
    return own.index == instance.index && own.generation == instance.generation ? object : NULL;
}

static vrc_status move(vrc_world *world, const vrc_world_object *object, const vrc_mat4 *local,
                       vrc_status (*move_instance)(vrc_scene *, vrc_instance, const vrc_mat4 *))
{
    if (!object || vrc_world_object_at(world, object->index) != object) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_object_entry *root = (vrc_object_entry *)world->objects.items + object->index;
    const vrc_mat4 before = object->local;
    root->base.local = local ? *local : vrc_mat4_identity();
    uint32_t line;
    if (update_transforms(root, &line)) {
        root->base.local = before;
        update_transforms(root, &line);
        return VRC_ERROR_INVALID_ARGUMENT;
    }
    /* The only possible failure is a null instance, or one that the caller has removed. */
    for (const vrc_object_entry *node = root; node; node = vrc_next_in_subtree(root, node))
        for (vrc_role role = 0; role < VRC_ROLES; role++)
            move_instance(world->scenes[role], instance_of(&node->base, role), &node->base.transform);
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
