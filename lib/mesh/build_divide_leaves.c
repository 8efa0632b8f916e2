/* Divides leaves that enclose much empty space, such as one that holds a wall and a floor. The top-down build
 * stops at any range that fits a leaf, which is best for memory. This step spends a fixed number of extra
 * leaves where they save the most area. */
#include "mesh/build_split.h"

/* The gain of a leaf that has not been measured. */
#define UNKNOWN_GAIN INFINITY

static vrc_split find_split(const vrc_build *build, const vrc_binary_node *leaf)
{
    return vrc_find_object_split(build->prims + leaf->child[0], leaf->prim_count, build->width,
                                 VRC_MAX_WIDTH);
}

static float measure_gain(const vrc_build *build, const vrc_binary_node *leaf)
{
    const vrc_split split = find_split(build, leaf);
    if (split.axis < 0) return 0;
    return leaf->area - half_area(split.bounds[0], build->scale) - half_area(split.bounds[1], build->scale);
}

static void divide(vrc_build *build, uint32_t index)
{
    vrc_binary_node *node = &build->nodes[index];
    const vrc_split split = find_split(build, node);
    const uint32_t first = node->child[0],
                   left_count = vrc_partition(build->prims + first, node->prim_count, &split);
    node->child[0] = add_leaf_node(build, first, left_count, index);
    node->child[1] = add_leaf_node(build, first + left_count, node->prim_count - left_count, index);
    for (int side = 0; side < 2; side++) build->nodes[node->child[side]].gain = UNKNOWN_GAIN;
    fit_upwards(build, index);
}

static void divide_above(vrc_build *build, float min_area, float min_gain)
{
    for (uint32_t i = 0; i < build->node_count && build->node_count + 2 <= build->node_capacity; i++) {
        vrc_binary_node *node = &build->nodes[i];
        if (node->height || node->area <= min_area) continue;
        if (node->gain == UNKNOWN_GAIN) node->gain = measure_gain(build, node);
        if (node->gain > min_gain && build->nodes[build->root].height + 1 < VRC_MAX_DEPTH) divide(build, i);
    }
}

void vrc_build_divide_leaves(vrc_build *build)
{
    if (!build->node_count) return;
    for (uint32_t i = 0; i < build->node_count; i++) build->nodes[i].gain = UNKNOWN_GAIN;
    /* The area of a full leaf, if the triangles tiled the core's faces once. */
    const float unit = core_area(build, build->scale) * (float)build->width / (float)build->prim_count;
    /* The largest gains come first, in case the room ends. Ordinary leaves are not worth measuring. */
    for (unsigned factor = 256; factor; factor /= 4) {
        const float min_gain = (float)factor * unit;
        divide_above(build, float_max(min_gain, 4 * unit), min_gain);
    }
}
