/* The kernel interface. A kernel is the set of BVH traversals in kernel/, built for one instruction set.
 *
 * A kernel tests a whole node or leaf at once in single precision. It only culls, with a margin for its
 * rounding error. An exact test from lib/shape decides on each remaining candidate in double precision. So
 * kernels may differ in width, order and rounding, and still give bit-identical results. */
#ifndef VRC_BVH_KERNEL_H
#define VRC_BVH_KERNEL_H

#include "bvh/packed.h"
#include "math/pose.h"

/* A WebAssembly program is downloaded, and has 64 KB of stack by default. So its kernel is small: it casts a
 * batch one ray at a time, and spheres share the capsules' traversals. */
#ifdef __wasm__
#define VRC_SMALL_KERNEL 1
#define VRC_INLINE_UNLESS_SMALL static VRC_NOINLINE
#else
#define VRC_SMALL_KERNEL 0
#define VRC_INLINE_UNLESS_SMALL VRC_INLINE
#endif

/* Receives the candidates of a traversal. It is the first member of a query's own state. */
typedef struct vrc_collector vrc_collector;
struct vrc_collector {
    /* Candidates beyond this t, fraction of the motion or distance are skipped. A visit may lower it. */
    float limit;
    /* Each returns false to end the traversal. `lower_bound` has the units of `limit`. */
    bool (*visit_triangle)(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                           float lower_bound);
    bool (*visit_instance)(vrc_collector *collector, uint32_t index);
};

/* A capsule and its displacement in a BVH's local space. For a sphere, half_axis is zero. */
typedef struct vrc_local_capsule {
    vrc_vec3 center, half_axis, motion;
    vrc_vec3 stretch;      /* The local half extents of a world-space unit sphere. */
    float largest_stretch; /* That sphere's largest local radius in any direction. */
    float margin;          /* Bounds the rounding error, in local units. */
} vrc_local_capsule;

/* Maps mesh space to query space, which is in metres and has its origin at the query shape's centre. */
typedef struct vrc_query_transform {
    float rows[3][4];
    bool is_translation; /* Whether the first three columns are the identity. */
    float margin;        /* A transformed point p has an error below VRC_AABB_MARGIN * |p| + margin. */
} vrc_query_transform;

/* A capsule query on one BVH. Nodes are tested in local space. Triangles are tested in query space, because
 * non-uniform scale turns a sphere into an ellipsoid. */
typedef struct vrc_capsule_query {
    vrc_local_capsule local;
    vrc_query_transform to_query; /* Unused for a BVH of instances. */
    vrc_vec3 half_axis, motion;   /* In world space. */
    float radius;
    bool has_axis;
    const struct vrc_swept_slabs *slabs; /* Set if the capsule only bounds a swept convex shape. */
} vrc_capsule_query;

/* An OBB query on a mesh. Query space has the OBB's axes. */
typedef struct vrc_obb_kernel_query {
    vrc_aabb local; /* Encloses the OBB, in mesh space. */
    vrc_query_transform to_query;
    vrc_vec3 half_size;
} vrc_obb_kernel_query;

enum { VRC_SLAB_COUNT = 4 };

/* The intersection of an AABB and four slabs, which fits a slanted triangle tightly. Slab i holds the points
 * whose dot product with direction[i] is between low[i] and high[i]. */
typedef struct vrc_slab_set {
    vrc_aabb box;
    vrc_vec3 direction[VRC_SLAB_COUNT];
    float low[VRC_SLAB_COUNT], high[VRC_SLAB_COUNT];
} vrc_slab_set;

/* A mesh that a batch of rays is cast at, and its place in the world. */
typedef struct vrc_ray_target {
    const vrc_bvh *bvh;         /* NULL if the rays that reach the mesh must be cast one at a time. */
    const vrc_pose *pose;       /* NULL if the hits are those of a raycast on the mesh itself. */
    const dvec3 *inverse_rows;  /* The three rows of the inverse of the pose's linear part. */
    const uint32_t *split_bits; /* A bit for each triangle that is in several leaves. May be NULL. */
    vrc_instance instance;
    bool is_mirrored;
} vrc_ray_target;

/* The meshes and the filter of a batch of raycasts. It is the first member of a caller's own state. */
typedef struct vrc_ray_batch vrc_ray_batch;
struct vrc_ray_batch {
    const vrc_bvh *instances; /* A BVH of instances, or NULL to cast at `target` alone. */
    vrc_ray_target target;
    /* Describes a leaf of `instances`. Returns false if the filter skips that instance. */
    bool (*find_target)(vrc_ray_batch *batch, uint32_t index, vrc_ray_target *target);
    /* Casts a ray that the SIMD code leaves out. Returns whether it hit. */
    bool (*cast_one)(vrc_ray_batch *batch, const vrc_ray *ray, vrc_hit *hit);
    bool (*accept)(void *user, vrc_instance instance, uint32_t triangle); /* May be NULL. */
    void *user;
    bool wants_front_faces;
};

typedef struct vrc_kernel_table {
    vrc_kernel id;
    unsigned width;

    /* Complete raycasts on a mesh's BVH, including the exact test. No argument may be NULL. */
    bool (*cast_ray)(const vrc_bvh *bvh, const vrc_ray *ray, vrc_hit *hit);
    bool (*blocks_ray)(const vrc_bvh *bvh, const vrc_ray *ray);
    size_t (*cast_rays)(const vrc_bvh *bvh, const vrc_ray *rays, size_t count, vrc_hit *hits);
    /* The same through instances and a filter. Returns the number of hits. */
    size_t (*cast_batch)(vrc_ray_batch *batch, const vrc_ray *rays, size_t count, vrc_hit *hits);

    /* These visit candidates, nearest first, and return false if a visit ended the traversal. The ray may be
     * a double-precision ray rounded to floats. near_* ignore the query's motion and radius. */
    bool (*ray_triangles)(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector);
    bool (*ray_instances)(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector);
    bool (*swept_triangles)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*swept_instances)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*near_triangles)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*near_instances)(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector);
    bool (*obb_triangles)(const vrc_bvh *bvh, const vrc_obb_kernel_query *query, vrc_collector *collector);
    bool (*aabb_instances)(const vrc_bvh *bvh, const vrc_aabb *box, vrc_collector *collector);

    /* These return a bit for each child that overlaps the AABB, or that may overlap the slab set. */
    uint32_t (*children_in_aabb)(const float *node, const vrc_aabb *box);
    uint32_t (*children_in_slabs)(const float *node, const vrc_slab_set *slabs);
    /* Writes the query-space AABBs of a leaf's triangles, laid out as a node without refs. */
    void (*leaf_aabbs)(const float *leaf, const vrc_query_transform *to_query, float *node);
    /* Returns the rows that an odd ref stands for in a packed format. They are in `room`. */
    const float *(*unpack)(const vrc_bvh *bvh, uint32_t ref, vrc_unpacked *room);
} vrc_kernel_table;

/* The kernel must have been accepted by vrc_choose_kernel. */
const vrc_kernel_table *vrc_kernel_table_for(vrc_kernel kernel);

extern const vrc_kernel_table vrc_kernel_scalar, vrc_kernel_sse2, vrc_kernel_avx2, vrc_kernel_avx512,
    vrc_kernel_neon, vrc_kernel_simd128;

static inline vrc_hit vrc_miss(void) { return (vrc_hit){.triangle = VRC_NO_TRIANGLE}; }

static inline size_t vrc_count_hits(const vrc_hit *hits, size_t count)
{
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) hit_count += hits[i].triangle != VRC_NO_TRIANGLE;
    return hit_count;
}

#endif
