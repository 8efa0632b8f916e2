/* Whether a walker could stand somewhere else. */
#ifndef VRC_MOTION_WALKER_FOOTING_H
#define VRC_MOTION_WALKER_FOOTING_H

#include "motion/walker/walker_internal.h"

/* The walker's size in a scene, without its patch. False for an impossible argument. */
bool vrc_setting_open(vrc_setting *setting, const vrc_walker *walker, const vrc_scene *scene,
                      const vrc_filter *filter);

/* Casts a ray for `length` times its direction. `hit` may be NULL. */
bool vrc_setting_cast(const vrc_setting *setting, dvec3 origin, dvec3 direction, double length, vrc_hit *hit);

/* Whether a point seems to be in a wall, a post or a crate: it sees the backs of faces above and all round,
 * and they are closer together than the walker is tall. A room may be wound that way too, but is wider. */
bool vrc_is_in_solid(const vrc_setting *setting, dvec3 point);

/* Finds the position at which it would stand upright on ground within a step of a point, or just beside. */
bool vrc_find_footing(const vrc_setting *setting, vrc_vec3 point, vrc_vec3 *place);

#endif
