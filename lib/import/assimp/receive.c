/* Builds the graph from the program's messages. A broken file may have corrupted the program's memory, so
 * every count and index is checked. */
#include "import/assimp/session.h"
#include "math/vec3.h"

#include <math.h>
#include <string.h>

#define receive_list(s, list, size)                                                                          \
    (list_reset((s)->loader, list, size) &&                                                                  \
     vrc_assimp_receive(s, (list).items, (list).count * sizeof *(list).items))

bool vrc_assimp_receive(assimp_session *s, void *out, size_t size)
{
    if (!loader_ok(s->loader) || s->has_ended_early) return false;
    s->has_ended_early = vrc_process_read(s->loader, &s->child, out, size) != size;
    return !s->has_ended_early;
}

bool vrc_assimp_receive_text(assimp_session *s)
{
    uint32_t size;
    return vrc_assimp_receive(s, &size, sizeof size) && receive_list(s, s->text, size) &&
           list_add(s->loader, s->text, '\0');
}

bool vrc_assimp_fail_on_message(assimp_session *s)
{
    return loader_fail(s->loader, VRC_ERROR_FORMAT, NO_LOCATION, "Assimp gave an inconsistent scene for it");
}

static const char *receive_name(assimp_session *s)
{
    return vrc_assimp_receive_text(s) ? vrc_loader_copy_string(s->loader, s->text.items, s->text.count - 1)
                                      : "";
}

bool vrc_assimp_receive_image(assimp_session *s)
{
    uint32_t size;
    if (!vrc_assimp_receive(s, &size, sizeof size)) return false;
    void *bytes = vrc_loader_alloc_model(s->loader, size, 1);
    return vrc_assimp_receive(s, bytes, size) &&
           list_add(s->loader, s->images, (embedded_image){bytes, size});
}

bool vrc_assimp_receive_material(assimp_session *s)
{
    assimp_material from;
    if (!vrc_assimp_receive(s, &from, sizeof from)) return false;
    vrc_material *material = vrc_graph_new_material(s->graph, receive_name(s));
    if (!material) return false;
    material->texture = receive_name(s);
    memcpy(material->color, from.color, sizeof from.color);
    memcpy(material->specular, from.specular, sizeof from.specular);
    memcpy(material->emissive, from.emissive, sizeof from.emissive);
    material->shininess = from.shininess;
    if (from.image < s->images.count) {
        material->texture_data = s->images.items[from.image].bytes;
        material->texture_size = s->images.items[from.image].size;
    }
    return list_add(s->loader, s->graph->materials, (material_slot){material});
}

static bool is_consistent(const polygon_mesh *m)
{
    const size_t counts[] = {m->normals.count, m->texcoords.count, m->colors.count};
    for (int i = 0; i < 3; i++)
        if (counts[i] && counts[i] != m->positions.count) return false;
    for (size_t i = 0; i < m->corners.count; i++)
        if (m->corners.items[i] >= m->positions.count) return false;
    uint64_t corner_count = 0;
    for (size_t i = 0; i < m->face_sizes.count; i++) corner_count += m->face_sizes.items[i];
    return corner_count == m->corners.count;
}

static bool add_points(polygon_mesh *m, graph *g)
{
    loader *l = g->loader;
    graph_submesh submesh = {.part = {.vertex_count = (uint32_t)m->positions.count, .name = m->name},
                             .slot = m->slot_count ? m->first_slot : GRAPH_NONE};
    vrc_polygon_mesh_repair_attributes(m, l);
    submesh.part.positions = list_to_model(l, m->positions);
    if (m->colors.count) submesh.part.colors = list_to_model(l, m->colors);
    return vrc_graph_add_mesh(g) != GRAPH_NONE && vrc_graph_add_submesh(g, &submesh);
}

bool vrc_assimp_receive_mesh(assimp_session *s)
{
    polygon_mesh *m = &s->mesh;
    assimp_mesh from;
    if (!vrc_assimp_receive(s, &from, sizeof from)) return false;
    vrc_polygon_mesh_begin(m, receive_name(s), NO_LOCATION);
    m->mirror_flips_winding = true;
    m->first_slot = from.material;
    m->slot_count = from.material < s->graph->materials.count;
    if (!receive_list(s, m->positions, from.position_count) ||
        !receive_list(s, m->normals, from.normal_count) ||
        !receive_list(s, m->texcoords, from.texcoord_count) ||
        !receive_list(s, m->colors, from.color_count) || !receive_list(s, m->face_sizes, from.face_count) ||
        !receive_list(s, m->corners, from.corner_count))
        return false;
    if (!is_consistent(m)) return vrc_assimp_fail_on_message(s);
    for (uint32_t i = 0; i < from.position_count; i++)
        if (!v3_is_finite(m->positions.items[i]))
            return loader_fail(s->loader, VRC_ERROR_FORMAT, NO_LOCATION,
                               "a vertex of mesh \"%.48s\" is not finite", m->name);

    if (from.position_count && !from.face_count) return add_points(m, s->graph);
    if (!from.normal_count && from.corner_count && !vrc_polygon_mesh_add_creased_normals(m, s->loader))
        return false;
    return vrc_polygon_mesh_finish(m, s->graph) != GRAPH_NONE;
}

bool vrc_assimp_receive_node(assimp_session *s)
{
    graph *g = s->graph;
    assimp_node from;
    if (!vrc_assimp_receive(s, &from, sizeof from)) return false;
    const uint32_t parent = from.parent == ASSIMP_NO_INDEX ? GRAPH_ROOT : GRAPH_ROOT + 1 + from.parent;
    if (parent >= g->nodes.count) return vrc_assimp_fail_on_message(s);
    const uint32_t index = vrc_graph_add_node(g, receive_name(s), NO_LOCATION);
    if (vrc_graph_add_edge(g, parent, EDGE_TO_NODE, index) == GRAPH_NONE) return false;

    graph_node *node = &g->nodes.items[index];
    for (int i = 0; i < 16; i++) node->is_broken |= !isfinite(from.transform[i]);
    if (!node->is_broken) memcpy(node->transform.m, from.transform, sizeof from.transform);
    for (uint32_t i = 0, mesh; i < from.mesh_count; i++) {
        if (!vrc_assimp_receive(s, &mesh, sizeof mesh)) return false;
        if (mesh >= g->meshes.count) return vrc_assimp_fail_on_message(s);
        vrc_graph_add_edge(g, index, EDGE_TO_MESH, mesh);
    }
    return loader_ok(s->loader);
}
