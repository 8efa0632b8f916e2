/* An affine transform stored in floats: the top three rows of a matrix. */
#ifndef VRC_MATH_POSE_H
#define VRC_MATH_POSE_H

#include "math/affine.h"
#include "math/vec3.h"

typedef struct vrc_pose {
    vrc_vec3 x, y, z, origin;
} vrc_pose;

static inline vrc_pose vrc_pose_round(const affine *map)
{
    return (vrc_pose){d3_round(map->x), d3_round(map->y), d3_round(map->z), d3_round(map->origin)};
}

static inline affine vrc_pose_affine(const vrc_pose *pose)
{
    return (affine){d3_from(pose->x), d3_from(pose->y), d3_from(pose->z), d3_from(pose->origin)};
}

static inline vrc_mat4 vrc_pose_matrix(const vrc_pose *pose)
{
    const affine map = vrc_pose_affine(pose);
    return affine_round(&map);
}

static inline bool vrc_pose_has_same_axes(const vrc_pose *a, const vrc_pose *b)
{
    return v3_equal(a->x, b->x) && v3_equal(a->y, b->y) && v3_equal(a->z, b->z);
}

static inline bool vrc_pose_equal(const vrc_pose *a, const vrc_pose *b)
{
    return v3_equal(a->origin, b->origin) && vrc_pose_has_same_axes(a, b);
}

#endif
