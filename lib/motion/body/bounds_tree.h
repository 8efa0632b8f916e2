/* A BVH over a list of bounds, in the list's order. It is a complete binary tree in an array: node 1 is the
 * root, node i has the children 2i and 2i + 1, and the leaves come last. It holds no state but the bounds. */
#ifndef VRC_MOTION_BODY_BOUNDS_TREE_H
#define VRC_MOTION_BODY_BOUNDS_TREE_H

#include "math/aabb.h"

static inline daabb vrc_bounds_union(const daabb *a, const daabb *b)
{
    return (daabb){
        d3(double_min(a->low.x, b->low.x), double_min(a->low.y, b->low.y), double_min(a->low.z, b->low.z)),
        d3(double_max(a->high.x, b->high.x), double_max(a->high.y, b->high.y),
           double_max(a->high.z, b->high.z))};
}

typedef struct vrc_bounds_tree {
    daabb *nodes;      /* Twice as many as the leaves. */
    size_t leaf_count; /* A power of two, or zero. */
} vrc_bounds_tree;

static inline size_t vrc_bounds_tree_leaves_for(size_t items)
{
    size_t leaves = 1;
    while (leaves < items) leaves *= 2;
    return leaves;
}

static inline daabb *vrc_bounds_tree_leaf(const vrc_bounds_tree *tree, size_t item)
{
    return &tree->nodes[tree->leaf_count + item];
}

/* Call it once the leaves of all items are written. */
void vrc_bounds_tree_refit(vrc_bounds_tree *tree, size_t item_count);

/* The node that follows a node's subtree, or zero. */
static inline size_t vrc_bounds_tree_skip(size_t node)
{
    while (node & 1) node /= 2;
    return node ? node + 1 : 0;
}

/* Finds the next item that overlaps `bounds`, in rising order. `cursor` starts at 1. */
static inline bool vrc_bounds_tree_next(const vrc_bounds_tree *tree, const daabb *bounds, size_t *cursor,
                                        size_t *item)
{
    for (size_t node = *cursor; node;) {
        if (!daabb_overlaps(&tree->nodes[node], bounds)) {
            node = vrc_bounds_tree_skip(node);
        } else if (node < tree->leaf_count) {
            node *= 2;
        } else {
            *item = node - tree->leaf_count;
            *cursor = vrc_bounds_tree_skip(node);
            return true;
        }
    }
    return false;
}

#endif
