/* The data of a scene. Instances live in slots, which handles name by index and generation. */
#ifndef VRC_SCENE_SCENE_INTERNAL_H
#define VRC_SCENE_SCENE_INTERNAL_H

#include "scene/dynamic_bvh.h"
#include "scene/instance_transform.h"

#include <vrcollide/scene.h>

#define VRC_NO_SLOT UINT32_MAX

enum { VRC_POSE_HISTORY_SIZE = 4 };

/* The instance data that queries read. */
typedef struct vrc_instance_hot {
    _Alignas(64) vrc_mesh *mesh; /* NULL while the slot is free. */
    uint32_t generation, layers;
    vrc_instance_transform placement;
} vrc_instance_hot;

_Static_assert(sizeof(vrc_instance_hot) == VRC_INSTANCE_SIZE, "traversals prefetch slots by this size");

typedef struct vrc_past_pose {
    uint64_t left_at; /* The revision of the move away from this pose. */
    vrc_pose pose;
} vrc_past_pose;

/* The instance data that traversals do not read, kept out of their cache lines. */
typedef struct vrc_instance_cold {
    uint64_t user;
    uint32_t previous, next; /* The list of moved instances. `previous` also links the free slots. */
    uint32_t past_count;     /* Zero for an instance that is not in that list. */
    vrc_past_pose past[VRC_POSE_HISTORY_SIZE]; /* The latest first. */
} vrc_instance_cold;

struct vrc_scene {
    const vrc_kernel_table *kernel;
    vrc_dynamic_bvh instance_bvh; /* Of the instances that have triangles. */
    vrc_instance_hot *slots;
    vrc_instance_cold *cold;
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

/* Records the current pose, which the instance leaves at the current revision. */
void vrc_record_pose(vrc_scene *scene, uint32_t index);
void vrc_clear_pose_history(vrc_scene *scene, uint32_t index);

#endif
