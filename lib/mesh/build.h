/* Building a mesh's tree, in three steps:
 *   build_split.c     sorts the triangles into a binary tree by the surface area heuristic,
 *   build_collapse.c  chooses which of its forks become wide nodes,
 *   build.c           writes the nodes and the leaves. */
#ifndef VRC_MESH_BUILD_H
#define VRC_MESH_BUILD_H

#include "mesh/mesh_internal.h"

/* A triangle's box, as two vectors of four. The fourth words hold its number and nothing; the tag makes the
 * number's bits an ordinary float, since arithmetic on denormals is slow on some processors. */
typedef struct vrc_build_item {
    vrc_vec3 min;
    uint32_t tagged_number;
    vrc_vec3 max;
    uint32_t unused;
} vrc_build_item;

#define VRC_ITEM_TAG 0x30000000u

/* A run of items. It is a leaf when it has no more than the tree's width; otherwise `fork` divides it. */
typedef struct vrc_branch {
    uint32_t begin, end, fork;
} vrc_branch;

typedef struct vrc_fork {
    uint32_t middle;   /* The first item of the second half. */
    uint32_t child[2]; /* The halves' own forks. */
    uint32_t plan;     /* Its row in vrc_build::plans. */
} vrc_fork;

typedef struct vrc_build {
    const vrc_mesh_desc *desc;
    unsigned width;
    vrc_build_item *items;
    vrc_fork *forks; /* Room for one for each item, mostly untouched. */
    vrc_branch root;
    uint32_t fork_count;
    uint8_t *plans; /* `width` choices for each fork: see build_collapse.c. */
} vrc_build;

static inline bool vrc_branch_is_leaf(const vrc_build *build, vrc_branch branch)
{
    return branch.end - branch.begin <= build->width;
}

static inline vrc_branch vrc_branch_half(const vrc_build *build, vrc_branch branch, int side)
{
    const vrc_fork *fork = &build->forks[branch.fork];
    return side ? (vrc_branch){fork->middle, branch.end, fork->child[1]}
                : (vrc_branch){branch.begin, fork->middle, fork->child[0]};
}

static inline vrc_aabb vrc_branch_box(const vrc_build *build, vrc_branch branch)
{
    vrc_aabb box = aabb_empty();
    for (const vrc_build_item *item = build->items + branch.begin; item < build->items + branch.end; item++)
        box = aabb_union(box, (vrc_aabb){item->min, item->max});
    return box;
}

/* Runs the tasks on the caller's threads, or in turn. */
static inline void vrc_build_run(const vrc_build *build, void (*task)(void *, uint32_t), void *context,
                                 uint32_t count)
{
    const vrc_tasks *tasks = build->desc->tasks;
    if (tasks && count > 1)
        tasks->run(tasks->user, task, context, count);
    else
        for (uint32_t i = 0; i < count; i++) task(context, i);
}

/* Orders the items, and sets forks, root and fork_count. */
void vrc_build_split(vrc_build *build);

/* Fills in the plans, and returns the number of wide nodes. */
uint32_t vrc_build_collapse(vrc_build *build);

/* Writes the children of the wide node that stands for a branch, and returns how many there are. */
unsigned vrc_build_children(const vrc_build *build, vrc_branch branch, vrc_branch children[VRC_MAX_WIDTH]);

/* Gives the mesh, which has its kernel and allocator, a tree and bounds. False when memory runs out. */
bool vrc_build_tree(vrc_mesh *mesh, const vrc_mesh_desc *desc);

#endif
