/* The top level of a file, and its frames. */
#include "model/x/parser.h"

#include "model/formats.h"

#include <string.h>

x_object vrc_x_copy_object(x_parser *p, x_object object)
{
    object.name = *object.name ? vrc_loader_copy_string(p->loader, object.name, strlen(object.name)) : "";
    object.guid = *object.guid ? vrc_loader_copy_string(p->loader, object.guid, X_GUID_LENGTH) : "";
    return object;
}

/* A row-major matrix for row vectors has the same layout as a column-major matrix for column vectors. */
static void read_matrix(x_parser *p, const x_object *object, graph_node *node)
{
    float *m = node->transform.m;
    node->is_broken = !x_read_floats(p->tokens, m, 16);
    for (int i = 0; i < 16; i++) {
        const bool is_along_z = (i / 4 == 2) != (i % 4 == 2);
        if (is_along_z && p->mesh.is_left_handed) m[i] = 0 - m[i];
        if (i % 4 < 3 && !isfinite(m[i])) node->is_broken = true;
    }
    if (node->is_broken) {
        node->transform = vrc_mat4_identity();
        node->location = object->location;
        vrc_loader_warn(p->loader, object->location,
                        "the matrix of the empty frame \"%.48s\" is broken; the identity was used",
                        node->name);
    } else if (x_skip_number(p->tokens)) {
        vrc_loader_warn(p->loader, object->location,
                        "the matrix of frame \"%.48s\" has over 16 values; the rest were skipped",
                        node->name);
    }
    vrc_x_close_object(&p->objects);
}

static uint32_t add_frame(x_parser *p, const x_object *object, uint32_t parent)
{
    const x_object frame = vrc_x_copy_object(p, *object);
    const uint32_t node = vrc_graph_add_node(&p->graph, frame.name, frame.location);
    vrc_graph_add_edge(&p->graph, parent, EDGE_TO_NODE, node);
    vrc_x_define(&p->names, p->loader, &frame, node);
    return node;
}

static void add_mesh(x_parser *p, const x_object *object, uint32_t parent)
{
    const x_object mesh = vrc_x_copy_object(p, *object);
    const uint32_t index = vrc_x_read_mesh(p, &mesh);
    vrc_graph_add_edge(&p->graph, parent, EDGE_TO_MESH, index);
    vrc_x_define(&p->names, p->loader, &mesh, index);
}

/* Reads any child of a node except a frame. */
static void read_member(x_parser *p, const x_object *object, uint32_t node)
{
    const x_type type = object->type;
    if (type == X_MESH) {
        add_mesh(p, object, node);
    } else if (type == X_MATERIAL) {
        vrc_x_read_material(p, object);
    } else if (type == X_MATRIX && node != GRAPH_ROOT) {
        read_matrix(p, object, &p->graph.nodes.items[node]);
    } else if (type == X_REFERENCE && node != GRAPH_ROOT) {
        const uint32_t edge = vrc_graph_add_edge(&p->graph, node, EDGE_TO_NOTHING, 0);
        vrc_x_add_reference(&p->names, p->loader, object, edge, false);
    } else {
        if (type == X_PATCH_MESH || type == X_PATCH_MESH_9 || type == X_PROGRESSIVE_MESH)
            vrc_loader_warn(p->loader, object->location, "a patch mesh or a progressive mesh was skipped");
        if (type == X_NORMALS || type == X_TEXCOORDS || type == X_COLORS || type == X_MATERIAL_LIST)
            vrc_loader_warn(p->loader, object->location, "a mesh's data outside any mesh was skipped");
        vrc_x_skip_object(&p->objects, object);
    }
}

/* Without recursion, since the caller may allow any depth. */
static void read_hierarchy(x_parser *p)
{
    index_list parents = {0};
    for (uint32_t node = GRAPH_ROOT; loader_ok(p->loader);) {
        const x_object object = vrc_x_next_object(&p->objects);
        if (object.type == X_NO_MORE) {
            if (parents.count == 0) return;
            node = parents.items[--parents.count];
        } else if (object.type != X_FRAME) {
            read_member(p, &object, node);
        } else if (list_add(p->loader, parents, node)) {
            node = add_frame(p, &object, node);
        }
    }
}

bool vrc_x_read(loader *l, byte_source *source)
{
    x_parser p = {.loader = l, .objects.loader = l, .mesh.is_left_handed = !loader_keeps_coordinates(l)};
    p.tokens = &p.objects.tokens;
    if (!vrc_x_open_input(&p.tokens->in, l, source) || !vrc_graph_begin(&p.graph, l)) return false;
    p.tokens->encoding = p.tokens->in.is_binary ? &vrc_x_binary : &vrc_x_text;

    read_hierarchy(&p);
    vrc_x_resolve(&p.names, &p.graph);
    return vrc_graph_flatten(&p.graph);
}
