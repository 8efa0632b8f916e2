/* Scene creation, edits and accessors. */
#include "scene/scene_internal.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/processor.h"
#include "scene/characters.h"

#include <string.h>

#define INSTANCE_FLAGS ((uint64_t)(VRC_INSTANCE_SENSOR | VRC_INSTANCE_ONE_WAY))

vrc_status vrc_scene_create(const vrc_scene_desc *desc, vrc_scene **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_scene_desc full;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(desc, &full, sizeof full, "vrc_scene_desc", error);
    if (status == VRC_OK) status = vrc_choose_kernel(&full.kernel, error);
    if (status == VRC_OK) status = vrc_choose_allocator(full.allocator, &allocator, error);
    if (status != VRC_OK) return status;

    vrc_scene *scene = vrc_allocate(&allocator, 1, sizeof *scene);
    if (!scene) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for a scene");
    const vrc_kernel_table *kernel = vrc_kernel_table_for(full.kernel);
    *scene = (vrc_scene){.kernel = kernel,
                         .instance_bvh.bvh.width = kernel->width,
                         .first_free = VRC_NO_SLOT,
                         .edit_index = {.recent.bvh.width = kernel->width, .all.bvh.width = kernel->width},
                         .allocator = allocator};
    *out = scene;
    return VRC_OK;
}

static void release_character(vrc_scene *scene, vrc_instance_cold *cold)
{
    if (!cold->character) return;
    *cold->character = (vrc_character){0};
    cold->character = NULL;
    scene->character_count--;
}

void vrc_scene_destroy(vrc_scene *scene)
{
    if (!scene) return;
    for (uint32_t i = 0; i < scene->slots_used; i++) {
        release_character(scene, &scene->cold[i]);
        vrc_mesh_destroy(scene->slots[i].mesh);
    }
    vrc_dynamic_bvh_release(&scene->instance_bvh, &scene->allocator);
    vrc_dynamic_bvh_release(&scene->edit_index.recent, &scene->allocator);
    vrc_dynamic_bvh_release(&scene->edit_index.all, &scene->allocator);
    vrc_release(&scene->allocator, scene->waypoints);
    vrc_release_aligned(&scene->allocator, scene->slots);
    vrc_release(&scene->allocator, scene->cold);
    vrc_release(&scene->allocator, scene);
}

static bool double_capacity(vrc_scene *scene)
{
    const vrc_allocator *allocator = &scene->allocator;
    const uint32_t capacity = scene->capacity ? 2 * scene->capacity : 8;
    vrc_instance_hot *slots = vrc_allocate_aligned(allocator, capacity, sizeof *slots);
    vrc_instance_cold *cold = vrc_allocate(allocator, capacity, sizeof *cold);
    vrc_waypoint *waypoints = vrc_allocate(allocator, capacity, VRC_MAX_WAYPOINTS * sizeof *waypoints);
    if (!slots || !cold || !waypoints ||
        !vrc_dynamic_bvh_reserve(&scene->instance_bvh, capacity, allocator) ||
        !vrc_dynamic_bvh_reserve(&scene->edit_index.recent, capacity, allocator) ||
        !vrc_dynamic_bvh_reserve(&scene->edit_index.all, capacity, allocator)) {
        vrc_release(allocator, waypoints);
        vrc_release_aligned(allocator, slots);
        vrc_release(allocator, cold);
        return false;
    }
    for (size_t i = 0; i < scene->capacity; i++) {
        slots[i] = scene->slots[i];
        cold[i] = scene->cold[i];
        vrc_history *history = &cold[i].history;
        history->waypoints =
            memcpy(waypoints + i * VRC_MAX_WAYPOINTS, history->waypoints, history->count * sizeof *waypoints);
    }
    vrc_release(allocator, scene->waypoints);
    vrc_release_aligned(allocator, scene->slots);
    vrc_release(allocator, scene->cold);
    scene->slots = slots, scene->cold = cold, scene->waypoints = waypoints, scene->capacity = capacity;
    scene->instance_bvh.bvh.instances = (const unsigned char *)slots;
    return true;
}

static vrc_status allocate_slot(vrc_scene *scene, vrc_instance *instance)
{
    if (scene->first_free != VRC_NO_SLOT) {
        *instance = (vrc_instance){scene->first_free, scene->slots[scene->first_free].generation + 1};
        scene->first_free = scene->cold[instance->index].next_free;
        return VRC_OK;
    }
    if (scene->slots_used == VRC_MAX_INSTANCES) return VRC_ERROR_LIMIT;
    if (scene->slots_used == scene->capacity && !double_capacity(scene)) return VRC_ERROR_OUT_OF_MEMORY;
    *instance = (vrc_instance){scene->slots_used++, 1};
    scene->cold[instance->index] = (vrc_instance_cold){
        .history.waypoints = scene->waypoints + (size_t)instance->index * VRC_MAX_WAYPOINTS};
    return VRC_OK;
}

static void mark_edited(vrc_scene *scene, vrc_instance_cold *cold)
{
    cold->edits.edited_at = scene->revision;
    if (!cold->character) scene->level_revision = cold->edits.level_edited_at = scene->revision;
}

/* Walkers, balls and bodies never meet a sensor, so its edits are hidden from vrc_scene_edited_in(). */
vrc_instance_cold *vrc_scene_begin_edit(vrc_scene *scene, vrc_instance instance)
{
    vrc_instance_cold *cold = &scene->cold[instance.index];
    scene->instance_bvh.revision = ++scene->revision;
    if (!(cold->flags & VRC_INSTANCE_SENSOR)) mark_edited(scene, cold);
    return cold;
}

static void set_layers_and_flags(vrc_scene *scene, vrc_instance instance, uint32_t layers, uint64_t flags)
{
    scene->cold[instance.index].layers = layers;
    scene->cold[instance.index].flags = flags;
    scene->slots[instance.index].layers = flags & VRC_INSTANCE_SENSOR ? 0 : layers;
}

void vrc_scene_record_edit(vrc_scene *scene, vrc_instance instance, vrc_aabb bounds, float travel)
{
    vrc_edit_index_record(&scene->edit_index, &scene->cold[instance.index].edits, instance.index, bounds,
                          travel, scene->revision);
}

void vrc_scene_record_move(vrc_scene *scene, vrc_instance instance, const vrc_pose *start,
                           vrc_aabb start_bounds)
{
    const vrc_instance_hot *slot = &scene->slots[instance.index];
    vrc_history *history = &scene->cold[instance.index].history;
    if (!start) vrc_history_clear(history, scene->revision);
    if (!slot->mesh->triangle_count) return;
    if (!start) {
        vrc_scene_record_edit(scene, instance, start_bounds, 0);
        return;
    }
    /* A character's mesh may have been larger at the start. */
    const vrc_aabb swept = vrc_swept_aabb(slot->mesh->bounds, start, &slot->transform.pose);
    vrc_history_push(history, start, scene->revision, aabb_max_abs(slot->mesh->bounds));
    vrc_scene_record_edit(scene, instance, aabb_union(swept, start_bounds),
                          v3_max_abs(v3_sub(slot->transform.bounds.min, start_bounds.min)));
}

vrc_status vrc_scene_add_instance(vrc_scene *scene, const vrc_mesh *mesh, const vrc_instance_desc *full,
                                  vrc_character *character, vrc_instance *out)
{
    vrc_instance_transform xf;
    if (!scene || !mesh || mesh->is_of_character || (full->flags & ~INSTANCE_FLAGS) ||
        vrc_transform_refusal(mesh, full->transform, &xf))
        return VRC_ERROR_INVALID_ARGUMENT;
    vrc_instance instance;
    const vrc_status status = allocate_slot(scene, &instance);
    if (status != VRC_OK) return status;

    scene->slots[instance.index] =
        (vrc_instance_hot){.mesh = vrc_mesh_retain(mesh), .generation = instance.generation, .transform = xf};
    set_layers_and_flags(scene, instance, full->layers ? full->layers : 1, full->flags);
    scene->cold[instance.index].character = character;
    scene->character_count += character != NULL;
    vrc_instance_cold *cold = vrc_scene_begin_edit(scene, instance);
    cold->user = full->user;
    cold->history.mesh_set_at = scene->revision;
    vrc_history_clear(&cold->history, scene->revision);
    if (mesh->triangle_count) vrc_dynamic_bvh_insert(&scene->instance_bvh, instance.index, xf.bounds);
    scene->instance_count++;
    if (out) *out = instance;
    return VRC_OK;
}

vrc_status vrc_scene_add_with(vrc_scene *scene, const vrc_mesh *mesh, const vrc_instance_desc *desc,
                              vrc_instance *out)
{
    if (out) *out = (vrc_instance){0, 0};
    vrc_instance_desc full;
    const vrc_status status = vrc_read_desc(desc, &full, sizeof full, "vrc_instance_desc", NULL);
    return status == VRC_OK ? vrc_scene_add_instance(scene, mesh, &full, NULL, out) : status;
}

vrc_status vrc_scene_add(vrc_scene *scene, const vrc_mesh *mesh, const vrc_mat4 *transform, vrc_instance *out)
{
    const vrc_instance_desc desc = {.struct_size = sizeof desc, .transform = transform};
    return vrc_scene_add_with(scene, mesh, &desc, out);
}

vrc_status vrc_scene_check_transform(const vrc_mesh *mesh, const vrc_mat4 *transform, vrc_error *error)
{
    vrc_clear_error(error);
    vrc_instance_transform xf;
    const char *refusal = mesh ? vrc_transform_refusal(mesh, transform, &xf) : "mesh is NULL";
    return refusal ? vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "%s", refusal) : VRC_OK;
}

static vrc_status lookup_error(const vrc_scene *scene)
{
    return scene ? VRC_ERROR_STALE_HANDLE : VRC_ERROR_INVALID_ARGUMENT;
}

static vrc_status set_transform(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform,
                                bool is_move)
{
    vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot) return lookup_error(scene);
    vrc_instance_transform xf;
    if (vrc_transform_refusal(slot->mesh, transform, &xf)) return VRC_ERROR_INVALID_ARGUMENT;
    /* A game may set every transform on every frame. An unchanged pose must not count as a move. */
    if (is_move && vrc_pose_equal(&xf.pose, &slot->transform.pose)) return VRC_OK;

    const vrc_pose start = slot->transform.pose;
    const vrc_aabb start_bounds = slot->transform.bounds;
    /* No continuous motion leads to a mirror image. */
    const bool has_path = is_move && slot->transform.is_mirrored == xf.is_mirrored;
    vrc_scene_begin_edit(scene, instance);
    slot->transform = xf;
    vrc_scene_record_move(scene, instance, has_path ? &start : NULL, start_bounds);
    if (slot->mesh->triangle_count) vrc_dynamic_bvh_move(&scene->instance_bvh, instance.index, xf.bounds);
    return VRC_OK;
}

vrc_status vrc_scene_move(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform)
{
    return set_transform(scene, instance, transform, true);
}

vrc_status vrc_scene_teleport(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform)
{
    return set_transform(scene, instance, transform, false);
}

vrc_status vrc_scene_set_mesh(vrc_scene *scene, vrc_instance instance, const vrc_mesh *mesh)
{
    vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot) return lookup_error(scene);
    const vrc_mat4 transform = vrc_pose_matrix(&slot->transform.pose);
    vrc_instance_transform xf;
    if (!mesh || mesh->is_of_character || slot->mesh->is_of_character ||
        vrc_transform_refusal(mesh, &transform, &xf))
        return VRC_ERROR_INVALID_ARGUMENT;

    vrc_history *history = &vrc_scene_begin_edit(scene, instance)->history;
    vrc_history_clear(history, scene->revision);
    history->mesh_set_at = scene->revision;
    vrc_mesh *old = slot->mesh;
    if (old->triangle_count) vrc_scene_record_edit(scene, instance, slot->transform.bounds, 0);
    if (old->triangle_count && mesh->triangle_count)
        vrc_dynamic_bvh_move(&scene->instance_bvh, instance.index, xf.bounds);
    else if (old->triangle_count)
        vrc_dynamic_bvh_remove(&scene->instance_bvh, instance.index);
    else if (mesh->triangle_count)
        vrc_dynamic_bvh_insert(&scene->instance_bvh, instance.index, xf.bounds);
    slot->mesh = vrc_mesh_retain(mesh);
    slot->transform = xf;
    vrc_mesh_destroy(old);
    return VRC_OK;
}

vrc_status vrc_scene_remove(vrc_scene *scene, vrc_instance instance)
{
    vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot) return lookup_error(scene);
    vrc_history_clear(&vrc_scene_begin_edit(scene, instance)->history, 0);
    if (slot->mesh->triangle_count) {
        vrc_scene_record_edit(scene, instance, slot->transform.bounds, 0);
        vrc_dynamic_bvh_remove(&scene->instance_bvh, instance.index);
    }
    release_character(scene, &scene->cold[instance.index]);
    vrc_mesh_destroy(slot->mesh);
    slot->mesh = NULL;
    /* A slot with the last generation is never reused, so that a stale handle stays stale. */
    if (slot->generation != UINT32_MAX) {
        scene->cold[instance.index].next_free = scene->first_free;
        scene->first_free = instance.index;
    }
    scene->instance_count--;
    return VRC_OK;
}

vrc_status vrc_scene_set_layers(vrc_scene *scene, vrc_instance instance, uint32_t layers)
{
    vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot) return lookup_error(scene);
    if (scene->cold[instance.index].layers == layers) return VRC_OK;
    const vrc_instance_cold *cold = vrc_scene_begin_edit(scene, instance);
    if (slot->mesh->triangle_count) vrc_dynamic_bvh_mark_changed(&scene->instance_bvh, instance.index);
    set_layers_and_flags(scene, instance, layers, cold->flags);
    return VRC_OK;
}

vrc_status vrc_scene_set_flags(vrc_scene *scene, vrc_instance instance, uint64_t flags)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot) return lookup_error(scene);
    if (flags & ~INSTANCE_FLAGS) return VRC_ERROR_INVALID_ARGUMENT;
    const uint64_t changed = scene->cold[instance.index].flags ^ flags;
    if (!changed) return VRC_OK;
    vrc_instance_cold *cold = vrc_scene_begin_edit(scene, instance);
    if (changed & VRC_INSTANCE_SENSOR) {
        mark_edited(scene, cold);
        /* The moves that it made as a sensor must not push anything. */
        vrc_history_clear(&cold->history, scene->revision);
    }
    if (slot->mesh->triangle_count) vrc_dynamic_bvh_mark_changed(&scene->instance_bvh, instance.index);
    set_layers_and_flags(scene, instance, cold->layers, flags);
    return VRC_OK;
}

vrc_status vrc_scene_set_user(vrc_scene *scene, vrc_instance instance, uint64_t user)
{
    if (!vrc_find_slot(scene, instance)) return lookup_error(scene);
    scene->cold[instance.index].user = user;
    return VRC_OK;
}

size_t vrc_scene_instance_count(const vrc_scene *scene) { return scene ? scene->instance_count : 0; }
uint64_t vrc_scene_revision(const vrc_scene *scene) { return scene ? scene->revision : 0; }

vrc_aabb vrc_scene_bounds(const vrc_scene *scene)
{
    vrc_aabb all = aabb_empty();
    if (!scene || !scene->instance_bvh.item_count) return all;
    const vrc_bvh *bvh = &scene->instance_bvh.bvh;
    for (unsigned lane = 0; lane < bvh->width; lane++)
        all = aabb_union(all, vrc_node_aabb(vrc_bvh_node_at(bvh, bvh->root), bvh->width, lane));
    return all;
}

const vrc_mesh *vrc_scene_mesh(const vrc_scene *scene, vrc_instance instance)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    return slot ? slot->mesh : NULL;
}

bool vrc_scene_transform(const vrc_scene *scene, vrc_instance instance, vrc_mat4 *out)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (slot && out) *out = vrc_pose_matrix(&slot->transform.pose);
    return slot && out;
}

uint32_t vrc_scene_layers(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance) ? scene->cold[instance.index].layers : 0;
}

uint64_t vrc_scene_flags(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance) ? scene->cold[instance.index].flags : 0;
}

uint64_t vrc_scene_user(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance) ? scene->cold[instance.index].user : 0;
}
