/* The stages of building_open(). */
#ifndef COMMON_BUILDING_INTERNAL_H
#define COMMON_BUILDING_INTERNAL_H

#include "building.h"

/* The parts of a model that a scene has. `mesh` is NULL if it has them all. */
typedef struct part_list {
    uint32_t *parts;
    uint32_t *ends; /* The number of triangles up to the end of each. */
    size_t count;
    vrc_mesh *mesh;
} part_list;

void building_report(const building *b, const char *stage, float fraction);

/* Writes "FILE: CAUSE" to `error`, and returns false. */
bool building_fail(vrc_error *error, const char *path, const char *cause);

/* Takes doors out of the solid scene, and volumes out of both scenes. */
vrc_status building_open_doors(building *b, vrc_error *error);

/* Metres in one unit of a scene that has y up, as far as its walls show: 1, 0.01 or 0.001. */
float building_guess_scale(const vrc_scene *scene);

/* The bounds of a scene in metres, without the few triangles that lie far from the rest. */
vrc_aabb building_main_bounds(const vrc_scene *scene);

/* `bounds`, or the surroundings of the walls if those are a small part of a wide site. */
vrc_aabb building_find_focus(const vrc_scene *scene, const vrc_aabb *bounds);

/* Sets ground_level and lacks_floor. */
void building_find_ground_level(building *b);

/* Adds a ground plane, unless the model has ground around it. */
vrc_status building_add_ground(building *b, vrc_error *error);

bool building_choose_start(building *b, const char *path, vrc_error *error);

static inline bool cast_down(const vrc_scene *scene, vrc_vec3 from, float distance, vrc_hit *hit)
{
    return vrc_scene_cast_ray(scene, &(vrc_ray){from, 0, {0, -1, 0}, distance}, NULL, hit);
}

#endif
