/* The data of a scene. Instances live in slots, which handles name by index and generation. */
#ifndef VRC_SCENE_SCENE_INTERNAL_H
#define VRC_SCENE_SCENE_INTERNAL_H

#include "scene/edit_index.h"
#include "scene/history.h"
#include "scene/instance_transform.h"

#include <vrcollide/scene.h>

#define VRC_NO_SLOT UINT32_MAX

/* The instance data that queries read. */
typedef struct vrc_instance_hot {
    _Alignas(64) vrc_mesh *mesh; /* NULL while the slot is free. */
    uint32_t generation;
    uint32_t layers; /* Zero for a sensor, so that one test rejects it too. */
    vrc_instance_transform transform;
} vrc_instance_hot;

_Static_assert(sizeof(vrc_instance_hot) == VRC_INSTANCE_SIZE, "traversals prefetch slots by this size");

/* The instance data that traversals do not read, kept out of their cache lines. */
typedef struct vrc_instance_cold {
    uint64_t user;
    uint32_t next_free;
    uint32_t layers;
    uint64_t flags;                  /* VRC_INSTANCE_ bits. */
    struct vrc_character *character; /* Set for the instance of an attached walker. */
    vrc_history history;
    vrc_edit_bounds edits;
} vrc_instance_cold;

struct vrc_scene {
    const vrc_kernel_table *kernel;
    vrc_dynamic_bvh instance_bvh; /* Of the instances that have triangles. */
    vrc_instance_hot *slots;
    vrc_instance_cold *cold;
    vrc_waypoint *waypoints; /* For the histories. Those of a static instance are never touched. */
    uint32_t slots_used, capacity, first_free, instance_count, character_count;
    vrc_edit_index edit_index;
    uint64_t revision;
    uint64_t level_revision; /* That of the last edit of a solid instance that is not a character. */
    vrc_allocator allocator;
};

/* NULL for a stale handle. */
static inline vrc_instance_hot *vrc_find_slot(const vrc_scene *scene, vrc_instance instance)
{
    if (!scene || instance.index >= scene->slots_used) return NULL;
    vrc_instance_hot *slot = &scene->slots[instance.index];
    return slot->mesh && slot->generation == instance.generation ? slot : NULL;
}

/* vrc_scene_add_with, for a descriptor of full size. `character` may be NULL. */
vrc_status vrc_scene_add_instance(vrc_scene *scene, const vrc_mesh *mesh, const vrc_instance_desc *full,
                                  struct vrc_character *character, vrc_instance *out);

/* Starts the next revision, in which an instance is edited. */
vrc_instance_cold *vrc_scene_begin_edit(vrc_scene *scene, vrc_instance instance);

/* vrc_edit_index_record, in the present revision. */
void vrc_scene_record_edit(vrc_scene *scene, vrc_instance instance, vrc_aabb bounds, float travel);

/* Records that an instance has come to its present transform from the pose `start`, or by a teleport if that
 * is NULL. */
void vrc_scene_record_move(vrc_scene *scene, vrc_instance instance, const vrc_pose *start,
                           vrc_aabb start_bounds);

#endif
