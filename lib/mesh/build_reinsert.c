/* Improves the binary BVH by reinsertion: each subtree in turn is removed, and inserted where it adds the
 * least area (Bittner, Hapala and Havran, "Fast Insertion-Based Optimization of Bounding Volume Hierarchies",
 * 2013). In a building this separates walls and floors from the small objects that were binned with them. */
#include "mesh/build_box.h"

/* The nodes that one search may open, which bounds the time for any input. */
#define MAX_OPENED 64
/* A node with less of the core's area than this is visited too seldom to matter. */
#define MIN_AREA_SHARE 1e-3f

typedef struct search {
    const vrc_build *build;
    const vrc_binary_node *moved;
    float cost;
    uint32_t sibling, opened;
} search;

VRC_INLINE float joint_area(const search *s, const vrc_binary_node *node)
{
    return half_area(box_union(node_box(node), node_box(s->moved)), s->build->scale);
}

/* `growth` is the area that the moved subtree adds to the node's ancestors. */
static void find_sibling(search *s, uint32_t index, unsigned depth, float growth)
{
    const vrc_binary_node *node = &s->build->nodes[index];
    const float cost = growth + joint_area(s, node);
    const uint32_t height = node->height > s->moved->height ? node->height : s->moved->height;
    if (cost < s->cost && depth + 1 + height < VRC_MAX_DEPTH) s->cost = cost, s->sibling = index;
    if (!node->height || ++s->opened > MAX_OPENED) return;
    for (int side = 0; side < 2 && cost - node->area + s->moved->area < s->cost; side++)
        find_sibling(s, node->child[side], depth + 1, cost - node->area);
}

static void replace(vrc_build *build, uint32_t old, uint32_t replacement)
{
    const uint32_t parent = build->nodes[replacement].parent = build->nodes[old].parent;
    if (parent == VRC_NO_NODE)
        build->root = replacement;
    else
        build->nodes[parent].child[build->nodes[parent].child[1] == old] = replacement;
}

static void reinsert(vrc_build *build, uint32_t index, float min_area)
{
    vrc_binary_node *nodes = build->nodes;
    const uint32_t parent = nodes[index].parent;
    if (parent == VRC_NO_NODE || parent == build->root || !(nodes[parent].area > min_area)) return;
    search s = {build, &nodes[index], 0, nodes[parent].child[nodes[parent].child[0] == index], 0};
    replace(build, parent, s.sibling);
    fit_upwards(build, nodes[s.sibling].parent);

    s.cost = joint_area(&s, &nodes[s.sibling]);
    for (uint32_t i = nodes[s.sibling].parent; i != VRC_NO_NODE; i = nodes[i].parent)
        s.cost += joint_area(&s, &nodes[i]) - nodes[i].area;
    s.cost *= 0.9999f; /* Rounding alone must not move the subtree. */
    find_sibling(&s, build->root, 0, 0);

    replace(build, s.sibling, parent);
    nodes[parent].child[0] = s.sibling, nodes[parent].child[1] = index;
    nodes[s.sibling].parent = parent;
    fit_upwards(build, parent);
}

void vrc_build_reinsert(vrc_build *build)
{
    if (!build->node_count) return;
    const float min_area = MIN_AREA_SHARE * core_area(build, build->scale);
    for (uint32_t i = 0; i < build->node_count; i++) reinsert(build, i, min_area);
}
