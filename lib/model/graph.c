#include "model/graph.h"

static bool check_count(graph *g, size_t count)
{
    return count < GRAPH_NONE ||
           loader_fail(g->loader, VRC_ERROR_LIMIT, NO_LOCATION, "it has over 4 billion objects");
}

bool vrc_graph_begin(graph *g, loader *l)
{
    *g = (graph){.loader = l};
    return vrc_graph_add_node(g, "", NO_LOCATION) == GRAPH_ROOT;
}

uint32_t vrc_graph_add_node(graph *g, const char *name, file_location location)
{
    const graph_node node = {vrc_mat4_identity(), name, "", location, GRAPH_NONE, GRAPH_NONE, false, false};
    if (!check_count(g, g->nodes.count) || !list_add(g->loader, g->nodes, node)) return GRAPH_NONE;
    return (uint32_t)g->nodes.count - 1;
}

uint32_t vrc_graph_add_edge(graph *g, uint32_t parent, edge_kind kind, uint32_t target)
{
    const graph_edge edge = {kind, target, GRAPH_NONE};
    if (!loader_ok(g->loader) || !check_count(g, g->edges.count) || !list_add(g->loader, g->edges, edge))
        return GRAPH_NONE;
    const uint32_t index = (uint32_t)g->edges.count - 1;
    graph_node *node = &g->nodes.items[parent];
    if (node->last_edge == GRAPH_NONE)
        node->first_edge = index;
    else
        g->edges.items[node->last_edge].next = index;
    return node->last_edge = index;
}

uint32_t vrc_graph_add_mesh(graph *g)
{
    const graph_mesh mesh = {.first_submesh = (uint32_t)g->submeshes.count};
    if (!check_count(g, g->meshes.count) || !list_add(g->loader, g->meshes, mesh)) return GRAPH_NONE;
    return (uint32_t)g->meshes.count - 1;
}

bool vrc_graph_add_submesh(graph *g, const graph_submesh *submesh)
{
    if (!loader_ok(g->loader) || !check_count(g, g->submeshes.count) ||
        !list_add(g->loader, g->submeshes, *submesh))
        return false;
    graph_mesh *mesh = &g->meshes.items[g->meshes.count - 1];
    mesh->submesh_count++;
    mesh->triangle_count += submesh->part.indices ? submesh->part.triangle_count : submesh->part.vertex_count;
    return true;
}

vrc_material *vrc_graph_new_material(graph *g, const char *name)
{
    vrc_material *material = vrc_loader_alloc_model(g->loader, 1, sizeof *material);
    if (material)
        *material = (vrc_material){
            .name = name, .texture = "", .texture_path = "", .color = {1, 1, 1, 1}, .index = GRAPH_NONE};
    return material;
}

bool vrc_graph_add_material(graph *g, vrc_material *material)
{
    return list_add(g->loader, g->materials, (material_slot){material});
}

edge_kind vrc_graph_edge_kind(const graph *g, uint32_t parent, const graph_edge *edge)
{
    if (parent != GRAPH_ROOT || edge->kind == EDGE_TO_NOTHING) return edge->kind;
    const bool is_placed_elsewhere = edge->kind == EDGE_TO_NODE ? g->nodes.items[edge->target].is_referenced
                                                                : g->meshes.items[edge->target].is_referenced;
    return is_placed_elsewhere ? EDGE_TO_NOTHING : edge->kind;
}
