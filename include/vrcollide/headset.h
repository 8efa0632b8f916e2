/** @file
 * Queries for VR headsets and cameras: teleport targets, spawn points, head and camera collision.
 *
 * None of them moves the walker or allocates. Any thread may call them while the walker is not being
 * stepped. A filter may be NULL, and its flags are ignored. */
#ifndef VRCOLLIDE_HEADSET_H
#define VRCOLLIDE_HEADSET_H

#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Whether the walker could stand upright at a point, or within about one radius of it. The position is
 * never behind a wall or an overhang, seen from the point.
 *
 * @param walker  Gives the size, step height and slope limit.
 * @param scene   Only read.
 * @param point   On the ground, or within the step height of it.
 * @param filter  Selects what is solid.
 * @param place   Receives the position for vrc_walker_teleport(), clear of walls. May be NULL, and is
 *                written only when the result is true.
 * @return        False if there is no ground, the ground is too steep, or the capsule does not fit.
 */
VRC_API bool vrc_walker_can_stand(const vrc_walker *walker, const vrc_scene *scene, vrc_vec3 point,
                                  const vrc_filter *filter, vrc_vec3 *place);

/** Finds a spawn point in an unknown level. It prefers open floor that has walls in sight and is near the
 * level's centre. It avoids roofs and the insides of solids. It makes thousands of raycasts, so do not call
 * it every frame. `place` may be NULL, and is written only when the result is true. */
VRC_API bool vrc_walker_find_place(const vrc_walker *walker, const vrc_scene *scene, const vrc_filter *filter,
                                   vrc_vec3 *place);

/** The parabola of a teleport pointer: origin + t * velocity - t * t * gravity / 2 * up, with the walker's up
 * direction. */
typedef struct vrc_arc {
    vrc_vec3 origin;   /**< The start, usually the hand's position. */
    vrc_vec3 velocity; /**< The initial velocity, in m/s. */
    float gravity;     /**< Downwards, in m/s^2; zero makes a straight line. */
    float duration;    /**< The largest t, in seconds. */
} vrc_arc;

/** Where an arc ends. */
typedef struct vrc_landing {
    vrc_hit hit;    /**< t is the arc's time. A miss has the arc's end and VRC_NO_TRIANGLE. */
    vrc_vec3 place; /**< Where the walker would stand; the hit's position when it cannot. */
} vrc_landing;

/** Casts an arc to its first hit, and returns whether the walker can stand there. The place is on the same
 * side of every surface as the hit. The result is false if a surface lies between the walker's body and the
 * arc's origin, as when a hand is held through a wall.
 *
 * `landing` may be NULL. It is also written when the result is false, so that a refused arc can be drawn. An
 * invalid argument leaves it unwritten. */
VRC_API bool vrc_walker_cast_arc(const vrc_walker *walker, const vrc_scene *scene, const vrc_arc *arc,
                                 const vrc_filter *filter, vrc_landing *landing);

/** The penetration depth of a tracked head in a wall, for fading the view. It is zero for a free head, and
 * keeps growing after the head has passed through a thin wall.
 *
 * The head is a sphere cast from the walker's body at the head's own height, so it may lean over a table.
 * `allowed` receives the centre at which the cast stopped, or the head's centre if it is free. `allowed` may
 * be NULL. An invalid argument gives zero and writes nothing. */
VRC_API float vrc_walker_head_depth(const vrc_walker *walker, const vrc_scene *scene, const vrc_sphere *head,
                                    const vrc_filter *filter, vrc_vec3 *allowed);

/** The position for a third-person camera: where a sphere cast from the walker's head towards `wanted` stops.
 * The radius should enclose the near plane's corners. It is clamped to the walker's radius. An invalid
 * argument gives the walker's eye, or zero for a NULL walker. */
VRC_API vrc_vec3 vrc_walker_follow_camera(const vrc_walker *walker, const vrc_scene *scene,
                                          const vrc_sphere *wanted, const vrc_filter *filter);

/**
 * A third-person camera that follows smoothly. It moves from `previous` towards the result of
 * vrc_walker_follow_camera(), and is cast from the head again. It therefore comes in front of a wall at once,
 * and moves back out gradually.
 *
 * @param walker         The one to follow.
 * @param scene          Only read.
 * @param wanted         As for vrc_walker_follow_camera().
 * @param filter         Selects what is solid.
 * @param previous       The last frame's result.
 * @param time_constant  The seconds in which the lag falls to 1/e. Zero, or an invalid value, gives no
 * smoothing.
 * @param dt             The seconds since the last frame.
 * @return               The camera's position.
 * @since 1.1
 */
VRC_API vrc_vec3 vrc_walker_smooth_camera(const vrc_walker *walker, const vrc_scene *scene,
                                          const vrc_sphere *wanted, const vrc_filter *filter,
                                          vrc_vec3 previous, float time_constant, float dt);

#ifdef __cplusplus
}
#endif
#endif
