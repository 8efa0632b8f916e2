/* A shape cast against an instance that moves along its path. */
#ifndef VRC_MOTION_PATH_SWEEP_H
#define VRC_MOTION_PATH_SWEEP_H

#include "scene/instance_path.h"

/* See vrc_scene_part_sweep. `filter` passes only the path's instance. */
bool vrc_path_sweep(const vrc_scene *scene, vrc_instance_path *path, const vrc_filter *filter,
                    const vrc_capsule *capsule, dvec3 motion, double start, double end, vrc_hit *hit);

#endif
