#include "motion/body/bounds_tree.h"

void vrc_bounds_tree_refit(vrc_bounds_tree *tree, size_t item_count)
{
    const daabb empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = item_count; i < tree->leaf_count; i++) *vrc_bounds_tree_leaf(tree, i) = empty;
    for (size_t node = tree->leaf_count - 1; node > 0; node--) {
        const daabb *a = &tree->nodes[2 * node], *b = a + 1;
        tree->nodes[node] = (daabb){d3(double_min(a->low.x, b->low.x), double_min(a->low.y, b->low.y),
                                       double_min(a->low.z, b->low.z)),
                                    d3(double_max(a->high.x, b->high.x), double_max(a->high.y, b->high.y),
                                       double_max(a->high.z, b->high.z))};
    }
}
