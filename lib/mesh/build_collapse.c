/* Collapses the binary BVH into wide nodes with the smallest total surface area. The method is the dynamic
 * programming of Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed
 * Wide BVHs" (2017).
 *
 * Each binary node has a row in the collapse table. If the node gets n >= 2 lanes of a wide node, entry n - 1
 * is the number that go to its left child. If it gets one lane, it becomes a wide node itself, and entry 0
 * is its child count. */
#include "mesh/build.h"

#include "core/memory.h"

/* The lowest cost of fitting a subtree into 1, 2, ... `lanes` lanes. More lanes would not lower it. */
typedef struct costs {
    unsigned lanes;
    float area[VRC_MAX_WIDTH + 1];
    uint32_t nodes[VRC_MAX_WIDTH + 1];
} costs;

static void find_costs(vrc_build *build, uint32_t index, uint32_t *next_row, costs *out)
{
    out->lanes = 1, out->area[1] = 0, out->nodes[1] = 0;
    vrc_binary_node *node = &build->nodes[index];
    if (!node->height) return;

    costs left, right;
    find_costs(build, node->child[0], next_row, &left);
    find_costs(build, node->child[1], next_row, &right);

    node->collapse_row = (*next_row)++;
    uint8_t *row = build->collapse_table + (size_t)node->collapse_row * build->width;
    out->lanes = left.lanes + right.lanes < build->width ? left.lanes + right.lanes : build->width;
    for (unsigned lanes = 2; lanes <= out->lanes; lanes++) {
        out->area[lanes] = INFINITY, out->nodes[lanes] = 0;
        for (unsigned n = lanes > right.lanes ? lanes - right.lanes : 1; n < lanes && n <= left.lanes; n++) {
            const float area = left.area[n] + right.area[lanes - n];
            if (area >= out->area[lanes]) continue;
            out->area[lanes] = area;
            out->nodes[lanes] = left.nodes[n] + right.nodes[lanes - n];
            row[lanes - 1] = (uint8_t)n;
        }
    }
    row[0] = (uint8_t)out->lanes;
    /* The tiny term gives a node of zero area a cost, so that fewer nodes are preferred. */
    out->area[1] =
        out->area[out->lanes] + node->area + (build->node_cost / (float)build->node_count + 1e-20f);
    out->nodes[1] = out->nodes[out->lanes] + 1;
}

bool vrc_build_collapse(vrc_build *build)
{
    build->collapse_table = vrc_allocate(build->allocator, build->node_count / 2, build->width);
    if (!build->collapse_table) return false;
    uint32_t next_row = 0;
    costs root = {0};
    if (build->prim_count) find_costs(build, build->root, &next_row, &root);
    build->leaf_count = (build->node_count + 1) / 2;
    build->wide_node_count = root.nodes[1] ? root.nodes[1] : 1;
    return true;
}

static const uint8_t *row_of(const vrc_build *build, uint32_t index)
{
    return build->collapse_table + (size_t)build->nodes[index].collapse_row * build->width;
}

static void assign_lanes(const vrc_build *build, uint32_t index, unsigned lanes, uint32_t *children)
{
    if (lanes == 1) {
        *children = index;
        return;
    }
    const unsigned left = row_of(build, index)[lanes - 1];
    assign_lanes(build, build->nodes[index].child[0], left, children);
    assign_lanes(build, build->nodes[index].child[1], lanes - left, children + left);
}

unsigned vrc_build_children(const vrc_build *build, uint32_t node, uint32_t children[VRC_MAX_WIDTH])
{
    if (!build->prim_count) return 0;
    const unsigned lanes = build->nodes[node].height ? row_of(build, node)[0] : 1;
    assign_lanes(build, node, lanes, children);
    return lanes;
}
