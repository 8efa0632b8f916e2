/* What a kernel offers: the walks through a tree, written once in kernel/ and built for each instruction set.
 *
 * A kernel tests a whole node or leaf at a time in single precision, and only ever rules things out, with a
 * margin for its rounding. What is left goes to a test of lib/shape in double precision, which alone decides.
 * So kernels may differ in width, order and rounding, and still give the same bits. */
#ifndef VRC_BVH_KERNEL_H
#define VRC_BVH_KERNEL_H

#include "bvh/bvh.h"

#include <vrcollide/mesh.h>

/* The receiver of a walk's candidates. It is the first member of a query's own state. */
typedef struct vrc_collector vrc_collector;
struct vrc_collector {
    /* Candidates beyond this t, fraction of the motion or distance are skipped. A visit may lower it. */
    float limit;
    /* Each returns false to end the walk. `least` is a lower bound in the units of the limit. */
    bool (*visit_triangle)(vrc_collector *collector, const vrc_triangle *corners, uint32_t number,
                           float least);
    bool (*visit_instance)(vrc_collector *collector, uint32_t index);
};

/* A capsule and its motion, as a tree's own space sees them. A sphere has no axis. */
typedef struct vrc_local_capsule {
    vrc_vec3 center, half_axis, motion;
    vrc_vec3 stretch;      /* How far a unit sphere of the world reaches along each axis here... */
    float largest_stretch; /* ...and in any direction. */
    float margin;          /* For rounding, in this space's units. */
} vrc_local_capsule;

/* From a mesh's space to that of a query, which is measured in metres from the middle of its shape. */
typedef struct vrc_query_transform {
    float rows[3][4];
    bool is_translation; /* Whether the first three columns are the identity. */
    float margin;        /* A point that lands at p is off by less than VRC_AABB_MARGIN * |p| + margin. */
} vrc_query_transform;

/* A capsule against one tree. Boxes are tested in the tree's space and triangles in the world's, since a
 * sphere does not survive stretching. */
typedef struct vrc_capsule_query {
    vrc_local_capsule local;
    vrc_query_transform to_query; /* Not used on a tree of instances. */
    vrc_vec3 half_axis, motion;   /* In the world. */
    float radius;
    bool has_axis;
} vrc_capsule_query;

/* A box against a mesh. The view's axes are the box's. */
typedef struct vrc_obb_kernel_query {
    vrc_aabb local; /* Around the box, in the mesh's space. */
    vrc_query_transform to_query;
    vrc_vec3 half_size;
} vrc_obb_kernel_query;

enum { VRC_SLAB_COUNT = 4 };

/* The points of a box whose dot product with each direction lies in a range: a close fit for a slanted
 * triangle. */
typedef struct vrc_slab_set {
    vrc_aabb box;
    vrc_vec3 direction[VRC_SLAB_COUNT];
    float low[VRC_SLAB_COUNT], high[VRC_SLAB_COUNT];
} vrc_slab_set;

typedef struct vrc_kernel_table {
    vrc_kernel id;
    unsigned width;

    /* The public mesh calls, whole, for arguments that are not NULL. */
    bool (*cast_ray)(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit);
    bool (*blocks_ray)(const vrc_mesh *mesh, const vrc_ray *ray);
    size_t (*cast_rays)(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits);

    /* These visit candidates, nearest first, and return false when a visit ended the walk. The ray may be a
     * more precise one rounded to floats. The nearness walks ignore the motion and the radius. */
    bool (*ray_triangles)(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector);
    bool (*ray_instances)(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector);
    bool (*swept_triangles)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*swept_instances)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*near_triangles)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*near_instances)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*obb_triangles)(const vrc_bvh *bvh, const vrc_obb_kernel_query *query, vrc_collector *collector);
    bool (*aabb_instances)(const vrc_bvh *bvh, const vrc_aabb *box, vrc_collector *collector);

    /* A bit for each child of a node that touches the box, or may touch the bands. */
    uint32_t (*children_in_aabb)(const float *node, const vrc_aabb *box);
    uint32_t (*children_in_slabs)(const float *node, const vrc_slab_set *slabs);
    /* Writes the boxes of a leaf's triangles as the view sees them, in the form of a node without links. */
    void (*leaf_aabbs)(const float *leaf, const vrc_query_transform *to_query, float *node);
} vrc_kernel_table;

/* For a kernel that vrc_choose_kernel has passed. */
const vrc_kernel_table *vrc_kernel_table_for(vrc_kernel kernel);

extern const vrc_kernel_table vrc_kernel_scalar, vrc_kernel_sse2, vrc_kernel_avx2, vrc_kernel_avx512,
    vrc_kernel_neon;

static inline vrc_hit vrc_miss(void) { return (vrc_hit){.triangle = VRC_NO_TRIANGLE}; }

static inline size_t vrc_count_hits(const vrc_hit *hits, size_t count)
{
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) hit_count += hits[i].triangle != VRC_NO_TRIANGLE;
    return hit_count;
}

#endif
