#include "motion/body/bounds_tree.h"

void vrc_bounds_tree_refit(vrc_bounds_tree *tree, size_t item_count)
{
    const daabb empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = item_count; i < tree->leaf_count; i++) *vrc_bounds_tree_leaf(tree, i) = empty;
    for (size_t node = tree->leaf_count - 1; node > 0; node--)
        tree->nodes[node] = vrc_bounds_union(&tree->nodes[2 * node], &tree->nodes[2 * node + 1]);
}
