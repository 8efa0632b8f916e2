/* Counts what flattening would produce. Each node is visited once, however often it is instanced. */
#include "model/graph.h"

#include <string.h>

typedef enum visit_state { UNVISITED, OPEN, MEASURED } visit_state;

/* The totals of a node's descendants. */
typedef struct subtree {
    uint64_t frames, parts, triangles;
    uint32_t depth;
    uint32_t parent, next_edge; /* Traversal state while the node is open. It replaces a stack. */
    visit_state state;
} subtree;

/* Every count stays below 2^32 or fails here, so no sum overflows. */
static bool check_limits(const graph *g, const graph_node *node, const subtree *tree)
{
    loader *l = g->loader;
    if (tree->depth > l->desc.max_depth)
        return loader_fail(l, VRC_ERROR_LIMIT, node->location, "frames nest deeper than the limit of %u",
                           l->desc.max_depth);
    if (tree->triangles > l->desc.max_triangles)
        return loader_fail(l, VRC_ERROR_LIMIT, node->location,
                           "it places more triangles than the limit of %u", l->desc.max_triangles);
    if (tree->frames >= VRC_NO_FRAME)
        return loader_fail(l, VRC_ERROR_LIMIT, node->location, "it places over 4 billion frames");
    if (node->is_broken && tree->parts)
        return loader_fail(l, VRC_ERROR_FORMAT, node->location,
                           "the matrix of frame \"%.48s\" is not 16 finite numbers", node->name);
    return true;
}

static void add_mesh(subtree *tree, const graph_mesh *mesh)
{
    tree->parts += mesh->submesh_count;
    tree->triangles += mesh->triangle_count;
}

static void add_child(subtree *tree, const subtree *child)
{
    tree->frames += child->frames + 1;
    tree->parts += child->parts;
    tree->triangles += child->triangles;
    if (tree->depth <= child->depth) tree->depth = child->depth + 1;
}

static uint32_t open_node(const graph *g, subtree *subtrees, uint32_t node, uint32_t parent)
{
    subtrees[node] = (subtree){.parent = parent, .next_edge = g->nodes.items[node].first_edge, .state = OPEN};
    return node;
}

static bool measure_from(const graph *g, subtree *subtrees, uint32_t start)
{
    for (uint32_t node = open_node(g, subtrees, start, GRAPH_NONE); node != GRAPH_NONE;) {
        subtree *tree = &subtrees[node];
        if (tree->next_edge == GRAPH_NONE) {
            tree->state = MEASURED;
            node = tree->parent;
            continue;
        }
        const graph_edge *edge = &g->edges.items[tree->next_edge];
        const edge_kind kind = vrc_graph_edge_kind(g, node, edge);
        if (kind == EDGE_TO_MESH) add_mesh(tree, &g->meshes.items[edge->target]);
        if (kind == EDGE_TO_NODE) {
            const graph_node *child = &g->nodes.items[edge->target];
            if (subtrees[edge->target].state == OPEN)
                return loader_fail(g->loader, VRC_ERROR_FORMAT, child->location,
                                   "frame \"%.48s\" contains itself", child->name);
            if (subtrees[edge->target].state == UNVISITED) {
                node = open_node(g, subtrees, edge->target, node);
                continue;
            }
            add_child(tree, &subtrees[edge->target]);
        }
        if (!check_limits(g, &g->nodes.items[node], tree)) return false;
        tree->next_edge = edge->next;
    }
    return true;
}

bool vrc_graph_measure(const graph *g, uint64_t *frame_count, uint64_t *part_count, uint32_t *depth)
{
    subtree *subtrees = vrc_loader_alloc_scratch(g->loader, g->nodes.count, sizeof *subtrees);
    if (!subtrees) return false;
    memset(subtrees, 0, g->nodes.count * sizeof *subtrees);

    /* A cycle may be unreachable from the root. */
    for (uint32_t node = 0; node < g->nodes.count; node++)
        if (subtrees[node].state == UNVISITED && !measure_from(g, subtrees, node)) return false;
    *frame_count = subtrees[GRAPH_ROOT].frames;
    *part_count = subtrees[GRAPH_ROOT].parts;
    *depth = subtrees[GRAPH_ROOT].depth;
    return true;
}
