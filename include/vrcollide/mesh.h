/** @file
 * Triangle meshes, each with a bounding volume hierarchy (BVH), and raycasts against one mesh. */
#ifndef VRCOLLIDE_MESH_H
#define VRCOLLIDE_MESH_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A triangle mesh and its BVH, with its own copy of the data. Any number of threads may query it. */
typedef struct vrc_mesh vrc_mesh;

/** The maximum number of triangles in one mesh. */
#define VRC_MAX_TRIANGLES 200000000u

/** The caller's job system, used to build a BVH on several threads. */
typedef struct vrc_tasks {
    /** Calls task(context, i) once for each i below count, on any threads and in any order, and
     * returns when all have ended. Tasks never wait for each other and never allocate. */
    void (*run)(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t count);
    void *user; /**< Passed to run. */
} vrc_tasks;

/** Bits of vrc_mesh_desc::flags and vrc_build_desc::flags. VRC_MESH_DEFORMABLE goes with neither of the
 * others. @since 1.1 */
enum {
    /** The mesh has an inside: where its generalised winding number is above one half in size. That needs
     * consistent winding, and tolerates holes and overlapping pieces. See solid.h. */
    VRC_MESH_SOLID = 1,
    /** The mesh is smaller and a little slower, and gives the same results. */
    VRC_MESH_COMPACT = 2,
    /** The mesh's vertices may be changed after it is built. */
    VRC_MESH_DEFORMABLE = 4
};

/** Describes the caller's vertex and index arrays. The arrays need no alignment. */
typedef struct vrc_mesh_desc {
    uint32_t struct_size;           /**< sizeof(vrc_mesh_desc). */
    uint32_t vertex_count;          /**< The number of positions. */
    uint32_t triangle_count;        /**< Zero makes an empty mesh. */
    uint32_t position_stride;       /**< Bytes from one position to the next; by default 12. */
    const void *positions;          /**< Three floats each. */
    const void *indices;            /**< Three per triangle. If NULL, consecutive vertices are used. */
    uint32_t index_size;            /**< Bytes in an index: 2, or by default 4. */
    vrc_kernel kernel;              /**< By default the fastest. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    const vrc_tasks *tasks;         /**< By default one thread. The BVH is the same either way. */
    uint64_t flags;                 /**< VRC_MESH_ bits. @since 1.1 */
} vrc_mesh_desc;

/** Options for building a mesh from something other than vertex arrays, such as a model or a shape. */
typedef struct vrc_build_desc {
    uint32_t struct_size;           /**< sizeof(vrc_build_desc). */
    vrc_kernel kernel;              /**< By default the fastest. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    const vrc_tasks *tasks;         /**< By default one thread builds. */
    uint64_t flags;                 /**< VRC_MESH_ bits. @since 1.1 */
} vrc_build_desc;

/**
 * Creates a mesh and builds its BVH. Triangles may have either winding and need not be welded. A degenerate
 * triangle keeps its index, and queries treat it as a segment or a point.
 *
 * @param desc   Nothing in it is needed after the call.
 * @param out    Receives the mesh, or NULL on failure.
 * @param error  Names the vertex that is not finite or the index that is out of range. May be NULL.
 * @return       VRC_OK, or VRC_ERROR_INVALID_ARGUMENT, _LIMIT, _UNSUPPORTED or _OUT_OF_MEMORY.
 */
VRC_API vrc_status vrc_mesh_create(const vrc_mesh_desc *desc, vrc_mesh **out, vrc_error *error);

/** Releases the caller's reference to a mesh. Each instance in a scene holds its own reference, so this is
 * safe at any time after vrc_scene_add(). Accepts NULL. */
VRC_API void vrc_mesh_destroy(vrc_mesh *mesh);

/**
 * Closest-hit raycast: finds the first surface that a ray hits. The test is watertight and deterministic.
 * Of hits at equal distances, the one with the lowest triangle index is reported.
 *
 * @param mesh  Any number of threads may query it.
 * @param ray   In the mesh's space. The direction need not have unit length.
 * @param hit   Written only when the result is true. May be NULL.
 * @return      Whether a surface lies within ray->t_min <= t <= ray->t_max.
 */
VRC_API bool vrc_mesh_cast_ray(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit);

/** Any-hit raycast, for line of sight and shadows. Returns whether vrc_mesh_cast_ray() would hit, and is
 * faster. */
VRC_API bool vrc_mesh_blocks_ray(const vrc_mesh *mesh, const vrc_ray *ray);

/** Batched raycast, faster than single calls. Returns the number of rays that hit. hits[i] is the result of
 * vrc_mesh_cast_ray() for rays[i]. For a miss, the triangle is VRC_NO_TRIANGLE and all else is zero. Camera
 * rays are fastest in tiles of 4 by 4. */
VRC_API size_t vrc_mesh_cast_rays(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits);

/** All-hits raycast. Writes the nearest `capacity` hits in order of distance, and returns how many it wrote.
 * Hits that differ only by rounding, as on an edge between two triangles, count as one. `total`, which may be
 * NULL, receives the number of hits along the whole ray. */
VRC_API size_t vrc_mesh_cast_ray_all(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hits, size_t capacity,
                                     size_t *total);

/** What a mesh was made from. Later versions may add kinds. @since 1.1 */
typedef enum vrc_mesh_kind {
    VRC_MESH_KIND_TRIANGLES = 0,   /**< Vertex arrays or a model. */
    VRC_MESH_KIND_SPHERE = 1,      /**< A sphere. */
    VRC_MESH_KIND_CAPSULE = 2,     /**< A capsule. */
    VRC_MESH_KIND_BOX = 3,         /**< An oriented box. */
    VRC_MESH_KIND_HULL = 4,        /**< The convex hull of some points. */
    VRC_MESH_KIND_HEIGHT_FIELD = 5 /**< A grid of heights. */
} vrc_mesh_kind;

/** The mesh's kind; VRC_MESH_KIND_TRIANGLES for NULL. @since 1.1 */
VRC_API vrc_mesh_kind vrc_mesh_get_kind(const vrc_mesh *mesh);

/** The mesh's VRC_MESH_ bits; zero for NULL. A sphere, capsule, box or hull has VRC_MESH_SOLID alone.
 * @since 1.1 */
VRC_API uint64_t vrc_mesh_flags(const vrc_mesh *mesh);

/** The number of triangles in the mesh; zero for NULL. */
VRC_API uint32_t vrc_mesh_triangle_count(const vrc_mesh *mesh);

/** The AABB of the mesh's surface. It is empty for an empty mesh and for NULL. */
VRC_API vrc_aabb vrc_mesh_bounds(const vrc_mesh *mesh);

/** Counts of the faults in a mesh's triangles. Edges are matched by the exact positions of their ends, so the
 * mesh need not be welded. A mesh with no open and no unbalanced edges is closed. The caller provides this
 * struct, so it never gains members. @since 1.1 */
typedef struct vrc_mesh_health {
    uint32_t degenerate_triangles; /**< Triangles without area. */
    uint32_t open_edges;           /**< Edges of only one triangle. */
    uint32_t non_manifold_edges;   /**< Edges of more than two triangles. */
    uint32_t unbalanced_edges;     /**< Shared edges that more triangles run along one way than the other. */
} vrc_mesh_health;

/** Counts a mesh's faults, in O(n log n) time and with about 100 bytes a triangle from the mesh's allocator.
 * A sphere or a capsule has none. Returns VRC_OK, VRC_ERROR_INVALID_ARGUMENT or VRC_ERROR_OUT_OF_MEMORY.
 * @since 1.1 */
VRC_API vrc_status vrc_mesh_check_health(const vrc_mesh *mesh, vrc_mesh_health *out);

/** The mesh's memory use in bytes; zero for NULL. */
VRC_API size_t vrc_mesh_memory(const vrc_mesh *mesh);

/** The SIMD kernel that the mesh's queries use; VRC_KERNEL_BEST only for NULL. */
VRC_API vrc_kernel vrc_mesh_kernel(const vrc_mesh *mesh);

/** Writes the mesh's first `capacity` triangles, in their original order, and returns how many it wrote. It
 * reads the whole mesh for any capacity. */
VRC_API size_t vrc_mesh_copy_triangles(const vrc_mesh *mesh, vrc_triangle *triangles, size_t capacity);

/** A node of a mesh's BVH. Only the library creates this struct, so it may grow. */
typedef struct vrc_tree_node {
    vrc_aabb bounds;         /**< The AABB of the node's subtree. */
    uint32_t depth;          /**< Zero for the root. */
    uint32_t child_count;    /**< Zero for a leaf. */
    uint32_t triangle_count; /**< Zero unless the node is a leaf. */
} vrc_tree_node;

/** Calls `visit` for each BVH node in pre-order, for debug drawing. If `visit` returns false, the node's
 * children are skipped. Each triangle is counted in one leaf, whose AABB encloses it. The BVH may differ
 * between kernels and versions. */
VRC_API void vrc_mesh_visit_tree(const vrc_mesh *mesh, bool (*visit)(void *user, const vrc_tree_node *node),
                                 void *user);

#ifdef __cplusplus
}
#endif
#endif
