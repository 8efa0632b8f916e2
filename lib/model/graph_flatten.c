/* Flattens a graph into the model's frames and parts, one for each instance of a node or a submesh. */
#include "math/affine.h"
#include "math/vec3.h"
#include "model/graph.h"

/* A node on the path from the root. */
typedef struct stack_entry {
    affine to_model;
    uint32_t node, next_edge, frame;
} stack_entry;

typedef struct flattener {
    graph *graph;
    loader *loader;
    vrc_material *white;
} flattener;

static const vrc_material *use_material(flattener *f, uint32_t slot)
{
    vrc_material *material = slot == GRAPH_NONE ? NULL : f->graph->materials.items[slot].material;
    if (!material) material = f->white;
    if (material->index == GRAPH_NONE) {
        vrc_model *model = f->loader->model;
        material->index = (uint32_t)model->material_count;
        model->materials[model->material_count++] = material;
    }
    return material;
}

static vrc_vec3 *negated_normals(loader *l, const vrc_part *part)
{
    vrc_vec3 *normals = vrc_loader_alloc_model(l, part->vertex_count, sizeof *normals);
    for (size_t i = 0; normals && i < part->vertex_count; i++) normals[i] = v3_negate(part->normals[i]);
    return normals;
}

static void apply_mirror_rule(loader *l, graph_submesh *submesh, vrc_part *part)
{
    if (submesh->mirror == MIRROR_NEGATES_NORMALS) {
        if (!submesh->mirrored) submesh->mirrored = negated_normals(l, part);
        part->normals = submesh->mirrored;
    } else if (submesh->mirror == MIRROR_REVERSES_WINDING) {
        if (!submesh->mirrored) {
            submesh->mirrored = vrc_loader_alloc_model(l, part->triangle_count, 3 * sizeof(uint32_t));
            if (submesh->mirrored)
                vrc_reverse_winding(submesh->mirrored, part->indices, part->triangle_count);
        }
        part->indices = submesh->mirrored;
    }
}

static bool place_mesh(flattener *f, const stack_entry *at, const graph_mesh *mesh)
{
    const affine *a = &at->to_model;
    if (!(d3_fits_float(a->x) && d3_fits_float(a->y) && d3_fits_float(a->z) && d3_fits_float(a->origin))) {
        const graph_node *node = &f->graph->nodes.items[at->node];
        return loader_fail(f->loader, VRC_ERROR_FORMAT, node->location,
                           "the matrices down to frame \"%.48s\" multiply to more than a float holds",
                           node->name);
    }
    vrc_model *model = f->loader->model;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        graph_submesh *submesh = &f->graph->submeshes.items[mesh->first_submesh + i];
        vrc_part *part = &model->parts[model->part_count++];
        *part = submesh->part;
        part->transform = affine_round(a);
        part->frame = at->frame;
        part->material = use_material(f, submesh->slot);
        if (affine_determinant(a) < 0) apply_mirror_rule(f->loader, submesh, part);
    }
    return loader_ok(f->loader);
}

static stack_entry place_node(flattener *f, const stack_entry *parent, uint32_t index)
{
    vrc_model *model = f->loader->model;
    const graph_node *node = &f->graph->nodes.items[index];
    const affine local = affine_from(&node->transform);
    const uint32_t frame = (uint32_t)model->frame_count++;
    model->frames[frame] = (vrc_frame){affine_round(&local), node->name, parent->frame, node->type};
    return (stack_entry){affine_then(&local, &parent->to_model), index, node->first_edge, frame};
}

static bool place_all(flattener *f, stack_entry *stack)
{
    const graph *g = f->graph;
    stack[0] =
        (stack_entry){affine_identity(), GRAPH_ROOT, g->nodes.items[GRAPH_ROOT].first_edge, VRC_NO_FRAME};
    for (size_t length = 1; length > 0;) {
        stack_entry *at = &stack[length - 1];
        if (at->next_edge == GRAPH_NONE) {
            length--;
            continue;
        }
        const graph_edge *edge = &g->edges.items[at->next_edge];
        at->next_edge = edge->next;
        const edge_kind kind = vrc_graph_edge_kind(g, at->node, edge);
        if (kind == EDGE_TO_NODE) stack[length++] = place_node(f, at, edge->target);
        if (kind == EDGE_TO_MESH && !place_mesh(f, at, &g->meshes.items[edge->target])) return false;
    }
    return true;
}

/* An empty edge would cost time in every instance of its node, and no limit would bound that time. */
static void remove_empty_edges(graph *g)
{
    for (size_t node = 0; node < g->nodes.count; node++) {
        for (uint32_t *next = &g->nodes.items[node].first_edge; *next != GRAPH_NONE;) {
            graph_edge *edge = &g->edges.items[*next];
            if (edge->kind == EDGE_TO_NOTHING ||
                (edge->kind == EDGE_TO_MESH && !g->meshes.items[edge->target].submesh_count))
                *next = edge->next;
            else
                next = &edge->next;
        }
    }
}

bool vrc_graph_flatten(graph *g)
{
    loader *l = g->loader;
    if (!loader_ok(l)) return false;
    remove_empty_edges(g);
    uint64_t frame_count, part_count;
    uint32_t depth;
    if (!vrc_graph_measure(g, &frame_count, &part_count, &depth)) return false;

    vrc_model *model = l->model;
    model->frames = vrc_loader_alloc_model(l, frame_count, sizeof *model->frames);
    model->parts = vrc_loader_alloc_model(l, part_count, sizeof *model->parts);
    model->materials = vrc_loader_alloc_model(l, g->materials.count + 1, sizeof(vrc_material *));
    flattener f = {g, l, vrc_graph_new_material(g, "")};
    stack_entry *stack = vrc_loader_alloc_scratch(l, (uint64_t)depth + 1, sizeof *stack);
    return stack && place_all(&f, stack);
}
