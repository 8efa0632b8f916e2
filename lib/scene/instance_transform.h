/* An instance's transform, and the conversion of queries from world space to mesh space. */
#ifndef VRC_SCENE_INSTANCE_TRANSFORM_H
#define VRC_SCENE_INSTANCE_TRANSFORM_H

#include "math/pose.h"
#include "mesh/mesh_internal.h"
#include "shape/round.h"

/* The members that a raycast reads come first, for cache locality. */
typedef struct vrc_instance_transform {
    bool is_translation; /* No rotation, scale or shear. */
    bool is_identity;    /* No translation either. */
    bool is_mirrored;
    bool is_ill_conditioned; /* World-space rounding errors are large in mesh space. */
    float radius;            /* The mesh's, in world space. */
    dvec3 inverse_row[3];    /* Of the linear part. Subtracting the origin first loses less precision. */
    vrc_pose pose;
    vrc_vec3 stretch; /* See vrc_local_capsule. */
    float largest_stretch;
    float max_term;  /* Bounds each term of a transformed corner, and so its rounding error. */
    vrc_aabb bounds; /* In world space, rounded outwards. Empty for an empty mesh. */
} vrc_instance_transform;

/* Fills in `xf` and returns NULL, or returns why a scene refuses the transform. NULL is the identity. */
const char *vrc_transform_refusal(const vrc_mesh *mesh, const vrc_mat4 *transform,
                                  vrc_instance_transform *xf);

/* The AABB of a transformed AABB, rounded outwards. `box` must not be empty. */
vrc_aabb vrc_transformed_aabb(const affine *map, vrc_aabb box);

VRC_INLINE dvec3 vrc_local_direction(const vrc_instance_transform *xf, dvec3 direction)
{
    if (xf->is_translation) return direction;
    return d3(d3_dot(xf->inverse_row[0], direction), d3_dot(xf->inverse_row[1], direction),
              d3_dot(xf->inverse_row[2], direction));
}

VRC_INLINE dvec3 vrc_local_point(const vrc_instance_transform *xf, dvec3 point)
{
    return vrc_local_direction(xf, d3_sub(point, d3_from(xf->pose.origin)));
}

/* Uses the inverse transpose, so that the front faces of a mirrored mesh still point outwards. */
VRC_INLINE dvec3 vrc_world_normal(const vrc_instance_transform *xf, dvec3 normal)
{
    const affine transposed = {xf->inverse_row[0], xf->inverse_row[1], xf->inverse_row[2], {0, 0, 0}};
    return affine_direction(&transposed, normal);
}

VRC_INLINE dvec3 vrc_world_direction(const vrc_instance_transform *xf, vrc_vec3 direction)
{
    if (xf->is_translation) return d3_from(direction);
    const affine map = vrc_pose_affine(&xf->pose);
    return affine_direction(&map, d3_from(direction));
}

/* Transforms a triangle to world space, relative to `center`. A shared corner gets the same result in every
 * triangle, so the mesh stays watertight. */
VRC_INLINE void vrc_world_corners(const vrc_instance_transform *xf, const vrc_triangle *corners, dvec3 center,
                                  dvec3 world[3])
{
    const dvec3 offset = d3_sub(d3_from(xf->pose.origin), center);
    world[0] = d3_add(vrc_world_direction(xf, corners->a), offset);
    world[1] = d3_add(vrc_world_direction(xf, corners->b), offset);
    world[2] = d3_add(vrc_world_direction(xf, corners->c), offset);
}

/* A round mesh in world space, relative to `center`. */
static inline vrc_round vrc_world_round(const vrc_instance_transform *xf, const vrc_mesh *mesh, dvec3 center)
{
    const dvec3 offset = d3_sub(d3_from(xf->pose.origin), center);
    return (vrc_round){d3_add(vrc_world_direction(xf, mesh->shape.capsule.a), offset),
                       d3_add(vrc_world_direction(xf, mesh->shape.capsule.b), offset), xf->radius};
}

/* Like vrc_world_corners, but writes a vrc_dtriangle. */
void vrc_make_world_dtriangle(const vrc_instance_transform *xf, const vrc_triangle *corners, dvec3 center,
                              vrc_dtriangle *triangle);

/* Transforms a triangle to world space and rounds it to floats. */
vrc_triangle vrc_world_triangle(const vrc_instance_transform *xf, const vrc_triangle *corners);

/* The mesh-to-query transform for the kernels. `max_term` bounds each term of a transformed corner.
 * `extra_size` is the magnitude of anything else whose rounding error the margin must cover. */
vrc_query_transform vrc_make_query_transform(const affine *map, float max_term, float extra_size);

/* Prepares a capsule and its motion for traversing the instance BVH. */
void vrc_capsule_query_in_world(const vrc_dcapsule *capsule, vrc_vec3 motion, vrc_capsule_query *query);

/* Prepares them for traversing one mesh's BVH. False if they exceed VRC_MAX_COORDINATE in mesh space. */
bool vrc_capsule_query_in_mesh(const vrc_instance_transform *xf, const vrc_dcapsule *capsule,
                               const vrc_capsule_query *world, vrc_capsule_query *query);

#endif
