/* The whole kernel, for the lanes that were included before this file. */
#ifndef VRC_BVH_KERNEL_ENTRY_POINTS_H
#define VRC_BVH_KERNEL_ENTRY_POINTS_H

#include "bvh/kernel/batch.h"
#include "bvh/kernel/capsule.h"
#include "bvh/kernel/obb.h"
#include "bvh/kernel/ray.h"

#define KERNEL_TABLE(kernel)                                                                                 \
    {                                                                                                        \
        kernel, VRC_LANES, cast_ray, blocks_ray, cast_rays, ray_triangles, ray_instances, swept_triangles,   \
            swept_instances, near_triangles, near_instances, obb_triangles, aabb_instances,                  \
            children_in_aabb, children_in_slabs, leaf_aabbs                                                  \
    }

#endif
