/* The path that a moved instance has taken since a revision, and which instances have one.
 *
 * A time on a path runs from 0, at the pose that the instance had then, to 1, at its present pose. Each of
 * its moves takes an equal part of that, and is a screw motion. */
#ifndef VRC_SCENE_INSTANCE_PATH_H
#define VRC_SCENE_INSTANCE_PATH_H

#include "math/screw.h"
#include "scene/history.h"

#include <vrcollide/scene.h>

/* It points into the scene, so it is valid until the next edit. A segment is the motion between two poses. */
typedef struct vrc_instance_path {
    vrc_instance instance;
    vrc_aabb mesh_bounds;
    vrc_pose start;
    const vrc_waypoint *waypoints; /* The poses between the start and the end. */
    const vrc_pose *end;
    unsigned segment_count;
    uint32_t move_count;                 /* More than the segments when some waypoints have been dropped. */
    double times[VRC_MAX_WAYPOINTS + 1]; /* At which each segment starts, and then 1. */

    unsigned segment; /* The one that was last evaluated, */
    vrc_screw screw;  /* and its motion. */
} vrc_instance_path;

/* False for a stale handle, and for an instance that has not been moved since the revision or that has been
 * teleported since its last move. A scene forgets old poses, so the caller may give the pose that the
 * instance had at the revision as `known_start`. */
bool vrc_instance_path_open(vrc_instance_path *path, const vrc_scene *scene, vrc_instance instance,
                            uint64_t revision, const vrc_pose *known_start);

/* The instance's transform at a time. A time outside 0 to 1 extrapolates the first or last move. */
affine vrc_instance_path_at(vrc_instance_path *path, double time);

/* The map from where the instance's points are at one time to where they are at another, earlier or later.
 * With an `end` of 1 it takes a query made at `start` to the scene as it is now. With a `start` of 1 it
 * brings the answer back. */
affine vrc_instance_path_between(vrc_instance_path *path, double start, double end);

/* The velocity of the instance's point that is at `point` at a time, in distance for each unit of the path's
 * time. `spin`, which may be NULL, gets the angular velocity. */
dvec3 vrc_instance_path_velocity(vrc_instance_path *path, double time, dvec3 point, dvec3 *spin);

/* The first time after `time` at which a segment ends, or 1. */
double vrc_instance_path_next_waypoint(const vrc_instance_path *path, double time);

/* Bounds, over the whole path, on the speed of the instance's points while they are in an AABB, and on its
 * angular speed. Either output may be NULL. */
void vrc_instance_path_max_speeds(vrc_instance_path *path, const vrc_aabb *aabb, double *speed, double *spin);

/* An AABB around everything that the instance passes through. */
vrc_aabb vrc_instance_path_bounds(const vrc_instance_path *path);

/* Whether the instance may pass through an AABB. This is tighter than its bounds after several moves. */
bool vrc_instance_path_touches(const vrc_instance_path *path, const vrc_aabb *aabb);

#endif
