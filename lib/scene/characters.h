/* Characters: the capsule instances that stand for attached walkers. Each has a mesh of its own, which
 * changes in place, so that only adding one allocates. */
#ifndef VRC_SCENE_CHARACTERS_H
#define VRC_SCENE_CHARACTERS_H

#include "math/pose.h"
#include "scene/near_triangles.h"

/* The owner's side of the link. The scene clears it when the instance or the scene goes away. */
typedef struct vrc_character {
    vrc_scene *scene; /* NULL while it has no instance. */
    vrc_instance instance;
    bool is_moving; /* Whether it has been placed since the last move ended. */
    vrc_pose start_pose;
    vrc_aabb start_bounds;
} vrc_character;

/* A capsule that stands on the pose's origin, along its y axis. The pose is rigid. */
typedef struct vrc_character_shape {
    vrc_pose pose;
    float radius, height;
} vrc_character_shape;

/* `desc` may be NULL, and its transform is ignored. `character` must keep its address. */
vrc_status vrc_character_add(vrc_character *character, vrc_scene *scene, const vrc_character_shape *shape,
                             const vrc_instance_desc *desc, const vrc_allocator *allocator);

/* Queries meet the new shape at once. Balls and bodies need vrc_character_end_move before their next step. */
void vrc_character_place(vrc_character *character, const vrc_character_shape *shape);

/* Records all placements since the last call as one move, or as a teleport. An abrupt turn is always a
 * teleport. */
void vrc_character_end_move(vrc_character *character, bool is_teleport);

bool vrc_scene_has_characters(const vrc_scene *scene);

/* NULL for a stale handle or any other instance. */
vrc_character *vrc_scene_character(const vrc_scene *scene, vrc_instance instance);

typedef void vrc_character_visitor(void *user, vrc_character *character, const vrc_near_triangle *axis);

/* Visits, in no fixed order, the characters that pass a filter and whose AABBs overlap `aabb`. `except` is
 * left out. */
void vrc_visit_characters(const vrc_scene *scene, const vrc_filter *filter, const vrc_character *except,
                          vrc_aabb aabb, vrc_character_visitor *visit, void *user);

#endif
