/* Where an instance is, and how a query in the world looks from inside its mesh. */
#ifndef VRC_SCENE_INSTANCE_TRANSFORM_H
#define VRC_SCENE_INSTANCE_TRANSFORM_H

#include "math/affine.h"
#include "mesh/mesh_internal.h"
#include "shape/distance.h"

/* The top three rows of a matrix. */
typedef struct vrc_pose {
    vrc_vec3 x, y, z, origin;
} vrc_pose;

/* What a ray needs comes first. */
typedef struct vrc_instance_transform {
    bool is_translation; /* Whether the axes are the world's. */
    bool is_identity;    /* Whether the origin is too. */
    bool is_mirrored;
    bool is_distorted;    /* So stretched, and askew, that the world's rounding is large in its own space. */
    dvec3 inverse_row[3]; /* Of the axes alone: the origin is subtracted first, which loses less. */
    vrc_pose pose;
    vrc_vec3 stretch; /* See vrc_local_capsule. */
    float largest_stretch;
    float spread;    /* No term of a turned corner is larger than this, so its rounding is relative to it. */
    vrc_aabb bounds; /* In the world, rounded outwards. Empty for an empty mesh. */
} vrc_instance_transform;

/* False for a transform that a scene refuses. NULL is the identity. */
bool vrc_make_instance_transform(const vrc_mesh *mesh, const vrc_mat4 *transform,
                                 vrc_instance_transform *placement);

static inline affine vrc_pose_affine(const vrc_pose *pose)
{
    return (affine){d3_from(pose->x), d3_from(pose->y), d3_from(pose->z), d3_from(pose->origin)};
}

static inline vrc_mat4 vrc_pose_matrix(const vrc_pose *pose)
{
    const affine map = vrc_pose_affine(pose);
    return affine_round(&map);
}

/* The box around a box that is not empty, once it is transformed, rounded outwards. */
vrc_aabb vrc_transformed_aabb(const affine *map, vrc_aabb box);

VRC_INLINE dvec3 vrc_local_direction(const vrc_instance_transform *p, dvec3 direction)
{
    if (p->is_translation) return direction;
    return d3(d3_dot(p->inverse_row[0], direction), d3_dot(p->inverse_row[1], direction),
              d3_dot(p->inverse_row[2], direction));
}

VRC_INLINE dvec3 vrc_local_point(const vrc_instance_transform *p, dvec3 point)
{
    return vrc_local_direction(p, d3_sub(point, d3_from(p->pose.origin)));
}

/* By the inverse transpose, which keeps a mirrored mesh's outside in front. */
VRC_INLINE dvec3 vrc_world_normal(const vrc_instance_transform *p, dvec3 normal)
{
    const affine transposed = {p->inverse_row[0], p->inverse_row[1], p->inverse_row[2], {0, 0, 0}};
    return affine_direction(&transposed, normal);
}

VRC_INLINE dvec3 vrc_world_direction(const vrc_instance_transform *p, vrc_vec3 direction)
{
    if (p->is_translation) return d3_from(direction);
    const affine map = vrc_pose_affine(&p->pose);
    return affine_direction(&map, d3_from(direction));
}

/* A triangle of the mesh in the world, measured from `center`. A corner lands alike in every triangle that
 * has it, so the mesh stays closed. */
VRC_INLINE void vrc_world_corners(const vrc_instance_transform *p, const vrc_triangle *corners, dvec3 center,
                                  dvec3 seen[3])
{
    const dvec3 offset = d3_sub(d3_from(p->pose.origin), center);
    seen[0] = d3_add(vrc_world_direction(p, corners->a), offset);
    seen[1] = d3_add(vrc_world_direction(p, corners->b), offset);
    seen[2] = d3_add(vrc_world_direction(p, corners->c), offset);
}

/* The same as a face. */
void vrc_make_world_dtriangle(const vrc_instance_transform *p, const vrc_triangle *corners, dvec3 center,
                              vrc_dtriangle *face);

/* A triangle of the mesh in the world, rounded to floats. */
vrc_triangle vrc_world_triangle(const vrc_instance_transform *p, const vrc_triangle *corners);

/* How kernels see a mesh through a map. `spread` bounds the terms of its turned corners, and `slack` is the
 * size of anything else whose rounding the margin must cover. */
vrc_query_transform vrc_make_query_transform(const affine *map, float spread, float slack);

/* A pill and its motion for the tree of instances. */
void vrc_capsule_query_in_world(const vrc_dcapsule *pill, vrc_vec3 motion, vrc_capsule_query *query);

/* The same for one mesh. False when they are too large for the floats of its space. */
bool vrc_capsule_query_in_mesh(const vrc_instance_transform *p, const vrc_dcapsule *pill,
                               const vrc_capsule_query *world, vrc_capsule_query *query);

#endif
