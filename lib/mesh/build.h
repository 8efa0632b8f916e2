/* A mesh's BVH is built in three steps:
 * 1. build_sah.c builds a binary BVH by the surface area heuristic (SAH).
 * 2. build_collapse.c chooses which binary nodes become wide nodes.
 * 3. build.c writes the wide nodes and the leaves. */
#ifndef VRC_MESH_BUILD_H
#define VRC_MESH_BUILD_H

#include "mesh/mesh_internal.h"

/* A primitive reference: a triangle's AABB and index, laid out as two SIMD vectors. The tag makes the index's
 * bits a normal float, because arithmetic on denormals is slow on some processors. */
typedef struct vrc_prim_ref {
    vrc_vec3 min;
    uint32_t tagged_index;
    vrc_vec3 max;
    uint32_t unused;
} vrc_prim_ref;

#define VRC_PRIM_TAG 0x30000000u

/* A range of primitives. It is a leaf if its size is at most the BVH's width. Otherwise `node` splits it. */
typedef struct vrc_prim_range {
    uint32_t begin, end, node;
} vrc_prim_range;

typedef struct vrc_binary_node {
    uint32_t middle;       /* The first primitive of the right child. */
    uint32_t child[2];     /* The children's binary nodes. */
    uint32_t collapse_row; /* The node's row in vrc_build::collapse_table. */
} vrc_binary_node;

typedef struct vrc_build {
    const vrc_mesh_desc *desc;
    unsigned width;
    vrc_prim_ref *prims;
    vrc_binary_node *nodes; /* One slot for each primitive. Most are never touched. */
    vrc_prim_range root;
    uint32_t node_count;
    uint8_t *collapse_table; /* `width` entries for each binary node: see build_collapse.c. */
} vrc_build;

static inline bool vrc_range_is_leaf(const vrc_build *build, vrc_prim_range range)
{
    return range.end - range.begin <= build->width;
}

static inline vrc_prim_range vrc_range_child(const vrc_build *build, vrc_prim_range range, int side)
{
    const vrc_binary_node *node = &build->nodes[range.node];
    return side ? (vrc_prim_range){node->middle, range.end, node->child[1]}
                : (vrc_prim_range){range.begin, node->middle, node->child[0]};
}

static inline vrc_aabb vrc_range_aabb(const vrc_build *build, vrc_prim_range range)
{
    vrc_aabb box = aabb_empty();
    for (const vrc_prim_ref *prim = build->prims + range.begin; prim < build->prims + range.end; prim++)
        box = aabb_union(box, (vrc_aabb){prim->min, prim->max});
    return box;
}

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

/* Reorders the primitives, and sets nodes, root and node_count. */
void vrc_build_sah(vrc_build *build);

/* Fills in the collapse table, and returns the number of wide nodes. */
uint32_t vrc_build_collapse(vrc_build *build);

/* Writes the children of a range's wide node, and returns their count. */
unsigned vrc_build_children(const vrc_build *build, vrc_prim_range range,
                            vrc_prim_range children[VRC_MAX_WIDTH]);

/* Builds the BVH and bounds of a mesh whose kernel and allocator are set. Returns false if out of memory. */
bool vrc_build_bvh(vrc_mesh *mesh, const vrc_mesh_desc *desc);

#endif
