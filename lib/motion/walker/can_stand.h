/* Tests of whether a walker could stand at another position. */
#ifndef VRC_MOTION_WALKER_CAN_STAND_H
#define VRC_MOTION_WALKER_CAN_STAND_H

#include "motion/walker/walker_internal.h"

/* Sets up queries that bypass the triangle cache, in the frame of the wanted up direction. They ignore the
 * walker's own instance, and `env` must outlive its copies. Returns false for an invalid argument. */
bool vrc_walker_env_init(vrc_walker_env *env, const vrc_walker *walker, const vrc_scene *scene,
                         const vrc_filter *filter);

/* Casts a ray for `length` times its direction. `hit` is in the world, and may be NULL. */
bool vrc_walker_env_cast_ray(const vrc_walker_env *env, dvec3 origin, dvec3 direction, double length,
                             vrc_hit *hit);

/* Whether a point is inside a solid, or seems to be inside a wall, a post or a crate. For that, rays upwards
 * and to all sides must hit back faces, and two opposite hits must be closer together than the walker's
 * height. A room may have the same winding, but is wider. */
bool vrc_is_in_solid(const vrc_walker_env *env, dvec3 point);

/* Finds an upright standing position at or just beside a ray's hit, on the ray's side of every surface. Both
 * are in the world. */
bool vrc_stand_at_hit(const vrc_walker_env *env, const vrc_hit *hit, vrc_vec3 *place);

/* The same for the ground within the step height of a point. */
bool vrc_stand_near_point(const vrc_walker_env *env, vrc_vec3 world_point, vrc_vec3 *place);

#endif
