/* The kernel's dispatch table. Include one header of lib/simd before this file. */
#ifndef VRC_BVH_KERNEL_ENTRY_POINTS_H
#define VRC_BVH_KERNEL_ENTRY_POINTS_H

#include "bvh/kernel/batch.h"
#include "bvh/kernel/capsule_distance.h"
#include "bvh/kernel/convex_sweep.h"
#include "bvh/kernel/obb.h"
#include "bvh/kernel/ray.h"

#define KERNEL_TABLE(kernel)                                                                                 \
    {                                                                                                        \
        .id = (kernel), .width = VRC_LANES, .cast_ray = cast_ray, .blocks_ray = blocks_ray,                  \
        .cast_rays = cast_rays, .cast_batch = cast_batch, .ray_triangles = ray_triangles,                    \
        .ray_instances = ray_instances, .swept_triangles = swept_shape_triangles,                            \
        .swept_instances = swept_instances, .near_triangles = near_triangles,                                \
        .near_instances = near_instances, .obb_triangles = obb_triangles, .aabb_instances = aabb_instances,  \
        .children_in_aabb = children_in_aabb, .children_in_slabs = children_in_slabs,                        \
        .leaf_aabbs = leaf_aabbs, .unpack = unpack                                                           \
    }

#endif
