/* Collapses the binary BVH into wide nodes with the smallest total surface area. The method is the dynamic
 * programming of Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed
 * Wide BVHs" (2017).
 *
 * Each binary node has a row in the collapse table. If the node gets n >= 2 lanes of a wide node, entry n - 1
 * is the number that go to its left child. If it gets one lane, it becomes a wide node itself, and entry 0
 * is its child count. */
#include "mesh/build.h"

/* The lowest cost of fitting a range into 1, 2, ... `lanes` lanes. More lanes would not lower it. */
typedef struct costs {
    vrc_aabb box;
    unsigned lanes;
    double area[VRC_MAX_WIDTH + 1];
    uint32_t nodes[VRC_MAX_WIDTH + 1];
} costs;

static void find_costs(vrc_build *build, vrc_prim_range range, uint32_t *next_row, costs *out)
{
    out->lanes = 1, out->area[1] = 0, out->nodes[1] = 0;
    if (vrc_range_is_leaf(build, range)) {
        out->box = vrc_range_aabb(build, range);
        return;
    }

    costs left, right;
    find_costs(build, vrc_range_child(build, range, 0), next_row, &left);
    find_costs(build, vrc_range_child(build, range, 1), next_row, &right);

    out->box = aabb_union(left.box, right.box);
    vrc_binary_node *node = &build->nodes[range.node];
    node->collapse_row = (*next_row)++;
    uint8_t *row = build->collapse_table + (size_t)node->collapse_row * build->width;
    out->lanes = left.lanes + right.lanes < build->width ? left.lanes + right.lanes : build->width;
    for (unsigned lanes = 2; lanes <= out->lanes; lanes++) {
        out->area[lanes] = INFINITY, out->nodes[lanes] = 0;
        for (unsigned n = lanes > right.lanes ? lanes - right.lanes : 1; n < lanes && n <= left.lanes; n++) {
            const double area = left.area[n] + right.area[lanes - n];
            if (area >= out->area[lanes]) continue;
            out->area[lanes] = area;
            out->nodes[lanes] = left.nodes[n] + right.nodes[lanes - n];
            row[lanes - 1] = (uint8_t)n;
        }
    }
    row[0] = (uint8_t)out->lanes;
    /* The tiny term gives a node of zero area a cost, so that fewer nodes are preferred. */
    out->area[1] = out->area[out->lanes] + aabb_half_area(out->box) + 1e-100;
    out->nodes[1] = out->nodes[out->lanes] + 1;
}

uint32_t vrc_build_collapse(vrc_build *build)
{
    uint32_t next_row = 0;
    costs root;
    find_costs(build, build->root, &next_row, &root);
    return root.nodes[1] ? root.nodes[1] : 1;
}

static const uint8_t *row_of(const vrc_build *build, vrc_prim_range range)
{
    return build->collapse_table + (size_t)build->nodes[range.node].collapse_row * build->width;
}

static void assign_lanes(const vrc_build *build, vrc_prim_range range, unsigned lanes,
                         vrc_prim_range *children)
{
    if (lanes == 1) {
        *children = range;
        return;
    }
    const unsigned left = row_of(build, range)[lanes - 1];
    assign_lanes(build, vrc_range_child(build, range, 0), left, children);
    assign_lanes(build, vrc_range_child(build, range, 1), lanes - left, children + left);
}

unsigned vrc_build_children(const vrc_build *build, vrc_prim_range range,
                            vrc_prim_range children[VRC_MAX_WIDTH])
{
    if (range.begin == range.end) return 0;
    const unsigned lanes = vrc_range_is_leaf(build, range) ? 1 : row_of(build, range)[0];
    assign_lanes(build, range, lanes, children);
    return lanes;
}
