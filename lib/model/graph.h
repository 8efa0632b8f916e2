/* A file's scene graph before it is flattened. A node or a mesh may be instanced any number of times. */
#ifndef VRC_MODEL_GRAPH_H
#define VRC_MODEL_GRAPH_H

#include "model/loader.h"

#define GRAPH_NONE UINT32_MAX
enum { GRAPH_ROOT = 0 }; /* The parent of the top-level objects. It produces no frame. */

/* How a submesh changes under a mirroring transform, so that its winding and normals still agree. */
typedef enum mirror_rule { MIRROR_UNCHANGED, MIRROR_NEGATES_NORMALS, MIRROR_REVERSES_WINDING } mirror_rule;

/* The triangles of a mesh that share a material. Each instance of it becomes a vrc_part. */
typedef struct graph_submesh {
    vrc_part part;
    uint32_t slot; /* In graph::materials, or GRAPH_NONE. */
    mirror_rule mirror;
    void *mirrored; /* The array that the rule changes, made when first needed. */
} graph_submesh;

typedef struct graph_mesh {
    uint32_t first_submesh, submesh_count;
    uint64_t triangle_count; /* Points count too. */
    bool is_referenced;      /* If set, an edge from the root does not instance it. */
} graph_mesh;

typedef struct graph_node {
    vrc_mat4 transform;
    const char *name, *type;
    file_location location;
    uint32_t first_edge, last_edge;
    bool is_referenced; /* As in graph_mesh. */
    bool is_broken;     /* Its transform is unknown, so it must hold no geometry. */
} graph_node;

typedef enum edge_kind { EDGE_TO_NOTHING, EDGE_TO_NODE, EDGE_TO_MESH } edge_kind;

typedef struct graph_edge {
    edge_kind kind;
    uint32_t target, next;
} graph_edge;

/* A material may be in several slots. */
typedef struct material_slot {
    vrc_material *material; /* NULL for plain white. */
} material_slot;

typedef struct graph {
    struct loader *loader;
    LIST(graph_node) nodes;
    LIST(graph_edge) edges;
    LIST(graph_mesh) meshes;
    LIST(graph_submesh) submeshes;
    LIST(material_slot) materials;
} graph;

bool vrc_graph_begin(graph *g, loader *l);

/* These three return the new item's index, or GRAPH_NONE when the load has failed. */
uint32_t vrc_graph_add_node(graph *g, const char *name, file_location location);
uint32_t vrc_graph_add_edge(graph *g, uint32_t parent, edge_kind kind, uint32_t target);
uint32_t vrc_graph_add_mesh(graph *g);

/* Adds a submesh to the mesh added last. */
bool vrc_graph_add_submesh(graph *g, const graph_submesh *submesh);

/* A plain white material in the model's memory, in no slot yet; NULL when the load has failed. */
vrc_material *vrc_graph_new_material(graph *g, const char *name);

/* Puts a material in the next slot. */
bool vrc_graph_add_material(graph *g, vrc_material *material);

/* Checks the limits, then gives the model its frames, parts and materials. */
bool vrc_graph_flatten(graph *g);

/* Refuses a graph that has a cycle or exceeds a limit. Otherwise counts what flattening will produce. */
bool vrc_graph_measure(const graph *g, uint64_t *frame_count, uint64_t *part_count, uint32_t *depth);

/* The edge's kind, or EDGE_TO_NOTHING if it does not instance its target. */
edge_kind vrc_graph_edge_kind(const graph *g, uint32_t parent, const graph_edge *edge);

/* `out` may be the same array as `indices`. */
static inline void vrc_reverse_winding(uint32_t *out, const uint32_t *indices, size_t triangle_count)
{
    for (; triangle_count > 0; triangle_count--, out += 3, indices += 3) {
        const uint32_t reversed[3] = {indices[0], indices[2], indices[1]};
        for (int i = 0; i < 3; i++) out[i] = reversed[i];
    }
}

#endif
