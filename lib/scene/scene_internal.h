/* What a scene holds. */
#ifndef VRC_SCENE_SCENE_INTERNAL_H
#define VRC_SCENE_SCENE_INTERNAL_H

#include "scene/dynamic_bvh.h"
#include "scene/instance_transform.h"

#include <vrcollide/scene.h>

#define VRC_NO_SLOT UINT32_MAX

enum { VRC_MOVES_REMEMBERED = 4 };

/* What queries read of an instance. */
typedef struct vrc_instance_hot {
    _Alignas(64) vrc_mesh *mesh; /* NULL while the slot is free. */
    uint32_t generation, layers;
    vrc_instance_transform placement;
} vrc_instance_hot;

_Static_assert(sizeof(vrc_instance_hot) == VRC_INSTANCE_SIZE, "walks prefetch slots by this size");

typedef struct vrc_past_pose {
    uint64_t left_at; /* The revision of the move that ended it. */
    vrc_pose pose;
} vrc_past_pose;

/* The rest of an instance, kept apart so that it does not crowd the cache. */
typedef struct vrc_instance_cold {
    uint64_t user;
    uint32_t earlier, later; /* In the list of moved instances. `earlier` also links the free slots. */
    uint32_t past_count;     /* Zero for an instance that is not in that list. */
    vrc_past_pose past[VRC_MOVES_REMEMBERED]; /* The latest first. */
} vrc_instance_cold;

struct vrc_scene {
    const vrc_kernel_table *kernel;
    vrc_dynamic_bvh boxes; /* Of the instances that have triangles. */
    vrc_instance_hot *slots;
    vrc_instance_cold *records;
    uint32_t slots_used, capacity, first_free, instance_count;
    uint32_t last_moved;
    uint64_t revision;
    vrc_allocator allocator;
};

/* NULL for a stale handle. */
static inline vrc_instance_hot *vrc_find_slot(const vrc_scene *scene, vrc_instance instance)
{
    if (!scene || instance.index >= scene->slots_used) return NULL;
    vrc_instance_hot *slot = &scene->slots[instance.index];
    return slot->mesh && slot->generation == instance.generation ? slot : NULL;
}

/* Notes that an instance leaves its present pose at the present revision. */
void vrc_remember_pose(vrc_scene *scene, uint32_t index);
void vrc_forget_poses(vrc_scene *scene, uint32_t index);

#endif
