/* A mesh's BVH is built in steps, which build.c runs in this order:
 * 1. build_sah.c splits the triangles top-down by the surface area heuristic (SAH), into a binary BVH. Each
 *    split is an object split or, if the build has room for fragments, perhaps a spatial split.
 * 2. build_divide_leaves.c divides the leaves that enclose the most empty space.
 * 3. build_reinsert.c moves subtrees to where they cost least.
 * 4. build_collapse.c chooses which binary nodes become wide nodes.
 * 5. build_write.c writes the wide nodes and the leaves. */
#ifndef VRC_MESH_BUILD_H
#define VRC_MESH_BUILD_H

#include "mesh/mesh_internal.h"

/* A primitive reference: the AABB of a triangle or of a fragment of one, laid out as two SIMD vectors. The
 * tag makes the index's bits a normal float, because arithmetic on denormals is slow on some processors. */
typedef struct vrc_prim_ref {
    vrc_vec3 min;
    uint32_t tagged_index;
    vrc_vec3 max;
    float split_max_abs; /* For a fragment, the largest coordinate of the whole triangle. Otherwise zero. */
} vrc_prim_ref;

#define VRC_PRIM_TAG 0x30000000u
#define VRC_NO_NODE UINT32_MAX

/* A node of the binary BVH. */
typedef struct vrc_binary_node {
    float min[4], max[4]; /* max[3] is the largest split_max_abs in the subtree. */
    float area;           /* Half the surface area, after scaling by vrc_build::scale. */
    uint32_t parent;
    uint32_t child[2];   /* In a leaf, child[0] is the first primitive. */
    uint32_t prim_count; /* In a leaf. */
    uint32_t height;     /* Zero for a leaf. */
    float gain;          /* The area that dividing a leaf would save. Only build_divide_leaves.c uses it. */
    uint32_t collapse_row;
} vrc_binary_node;

typedef struct vrc_build {
    const vrc_mesh_desc *desc;
    const vrc_allocator *allocator;
    unsigned width;
    vrc_prim_ref *prims;
    uint32_t prim_count;    /* Before any is split. */
    uint32_t prim_capacity; /* The rest is room for fragments. Without room nothing is split. */

    /* Encloses the centres of a sample of the primitives. Unlike the mesh's bounds, it is seldom enlarged by
     * a sky box or a ground plane, so the steps judge by it which areas are large. */
    vrc_aabb core;

    vrc_binary_node *nodes;
    uint32_t node_count, node_capacity, root;
    float scale; /* Brings the root's longest side to 1, so that areas do not overflow. */

    float
        node_cost; /* A wide node's memory counts as this much area, divided by the number of binary nodes. */
    uint8_t *collapse_table; /* See build_collapse.c. */
    uint32_t wide_node_count, leaf_count;
} vrc_build;

/* Runs the tasks on the caller's threads if there are any, or else serially. */
static inline void vrc_build_run(const vrc_build *build, void (*task)(void *, uint32_t), void *context,
                                 uint32_t count)
{
    const vrc_tasks *tasks = build->desc->tasks;
    if (tasks && count > 1)
        tasks->run(tasks->user, task, context, count);
    else
        for (uint32_t i = 0; i < count; i++) task(context, i);
}

enum { VRC_BUILD_CHUNK = 16384 /* Triangles in a task that only copies. */ };

static inline uint32_t vrc_chunks_of(uint32_t count, uint32_t chunk) { return (count + chunk - 1) / chunk; }

/* Each function that returns a bool returns false if it is out of memory. */

/* Reorders and splits the primitives, and sets the core and the binary BVH. */
bool vrc_build_sah(vrc_build *build);

void vrc_build_divide_leaves(vrc_build *build);
void vrc_build_reinsert(vrc_build *build);

/* Sets the collapse table and the counts of wide nodes and leaves. */
bool vrc_build_collapse(vrc_build *build);

/* Writes the children of a binary node that became a wide node, and returns their count. */
unsigned vrc_build_children(const vrc_build *build, uint32_t node, uint32_t children[VRC_MAX_WIDTH]);

/* Allocates and fills the mesh's block. `whole` is the unsplit BVH of the triangles that `main_build` has
 * split. It may have no primitives. */
bool vrc_build_write(vrc_mesh *mesh, const vrc_build *main_build, const vrc_build *whole);

/* Builds the BVH and bounds of a mesh whose kernel and allocator are set. Without `may_split`, each triangle
 * is in one leaf, whose AABB encloses it. */
bool vrc_build_bvh(vrc_mesh *mesh, const vrc_mesh_desc *desc, bool may_split);

#endif
