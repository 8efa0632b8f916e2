/* Gives each run of an OBJ file its own vertices. The file indexes positions, texture coordinates and normals
 * separately, and across all its groups. */
#include "import/obj/content.h"
#include "math/vec3.h"

#include <string.h>

/* How many of a position's vertices are searched for one with the same texture coordinates. A miss only
 * duplicates a vertex. */
enum { MAX_VERTICES_SEARCHED = 8 };

typedef struct run_vertex {
    uint32_t position, texcoord;
    uint32_t earlier; /* The previous vertex with the same position, or GRAPH_NONE. */
} run_vertex;

typedef struct builder {
    const obj_content *content;
    loader *loader;
    polygon_mesh mesh;
    LIST(run_vertex) vertices;
    uint32_t *latest_vertex, *run_normal; /* For each position and normal of the file, or GRAPH_NONE. */
} builder;

static uint32_t *unset_indices(loader *l, size_t count)
{
    uint32_t *indices = vrc_loader_alloc_scratch(l, count, sizeof *indices);
    return indices ? memset(indices, 0xff, count * sizeof *indices) : NULL;
}

/* Space for the vertex must be reserved. */
static uint32_t vertex_for(builder *b, obj_corner corner)
{
    uint32_t *latest = &b->latest_vertex[corner.position], v = *latest;
    for (int tried = 0; v != GRAPH_NONE && tried < MAX_VERTICES_SEARCHED;
         tried++, v = b->vertices.items[v].earlier)
        if (b->vertices.items[v].texcoord == corner.texcoord) return v;
    b->vertices.items[b->vertices.count] = (run_vertex){corner.position, corner.texcoord, *latest};
    return *latest = (uint32_t)b->vertices.count++;
}

/* OBJ's v grows upwards. */
static texcoord mapped_texcoord(texcoord t, const obj_material *material)
{
    for (int i = 0; i < 2; i++) t.uv[i] = t.uv[i] * material->uv_scale[i] + material->uv_offset[i];
    return (texcoord){{t.uv[0], 1 - t.uv[1]}};
}

static bool gather_vertices(builder *b, const obj_run *run)
{
    const obj_content *c = b->content;
    polygon_mesh *m = &b->mesh;
    loader *l = b->loader;
    const size_t count = b->vertices.count;
    if (!list_reset(l, m->positions, count) || !list_reset(l, m->texcoords, count) ||
        (c->colors.count && !list_reset(l, m->colors, count)))
        return false;
    bool has_texcoords = false, lacks_texcoords = false;
    for (size_t i = 0; i < count; i++) {
        const run_vertex v = b->vertices.items[i];
        b->latest_vertex[v.position] = GRAPH_NONE;
        m->positions.items[i] = c->positions.items[v.position];
        if (!v3_is_finite(m->positions.items[i]))
            return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "vertex %u is not finite", v.position + 1);
        if (c->colors.count) m->colors.items[i] = c->colors.items[v.position];
        const bool is_in_range = v.texcoord < c->texcoords.count;
        m->texcoords.items[i] =
            is_in_range ? mapped_texcoord(c->texcoords.items[v.texcoord], &c->materials.list.items[run->slot])
                        : (texcoord){{0, 0}};
        has_texcoords |= is_in_range;
        lacks_texcoords |= !is_in_range && v.texcoord != GRAPH_NONE;
    }
    if (!has_texcoords) m->texcoords.count = 0;
    if (lacks_texcoords)
        vrc_loader_warn(l, run->line, "the faces from here on use texture coordinates that the file lacks");
    return true;
}

static bool gather_normals(builder *b, const obj_run *run)
{
    const obj_content *c = b->content;
    const obj_corner *corners = c->corners.items + run->first_corner;
    polygon_mesh *m = &b->mesh;
    for (size_t i = 0; i < run->corner_count; i++) {
        if (corners[i].normal < c->normals.count) continue;
        if (run->has_normals)
            vrc_loader_warn(b->loader, run->line,
                            "the faces from here on use normals that the file lacks; they were computed");
        return vrc_polygon_mesh_add_creased_normals(m, b->loader);
    }
    if (!list_reset(b->loader, m->normal_corners, run->corner_count)) return false;
    for (size_t i = 0; i < run->corner_count; i++) {
        uint32_t *index = &b->run_normal[corners[i].normal];
        if (*index == GRAPH_NONE) {
            *index = (uint32_t)m->normals.count;
            if (!list_add(b->loader, m->normals, c->normals.items[corners[i].normal])) return false;
        }
        m->normal_corners.items[i] = *index;
    }
    for (size_t i = 0; i < run->corner_count; i++) b->run_normal[corners[i].normal] = GRAPH_NONE;
    return true;
}

static uint32_t add_run(builder *b, graph *g, const obj_run *run)
{
    const obj_content *c = b->content;
    polygon_mesh *m = &b->mesh;
    loader *l = b->loader;
    vrc_polygon_mesh_begin(m, g->nodes.items[run->node].name, run->line);
    m->first_slot = run->slot;
    m->slot_count = 1;
    b->vertices.count = 0;
    if (!list_reserve(l, b->vertices, run->corner_count) || !list_reset(l, m->corners, run->corner_count))
        return GRAPH_NONE;
    for (size_t i = 0; i < run->corner_count; i++)
        m->corners.items[i] = vertex_for(b, c->corners.items[run->first_corner + i]);
    if (!gather_vertices(b, run)) return GRAPH_NONE;
    if (run->is_points) return vrc_polygon_mesh_finish_points(m, g);

    if (!list_reset(l, m->face_sizes, run->face_count)) return GRAPH_NONE;
    memcpy(m->face_sizes.items, c->face_sizes.items + run->first_face, run->face_count * sizeof(uint32_t));
    return gather_normals(b, run) ? vrc_polygon_mesh_finish(m, g) : GRAPH_NONE;
}

bool vrc_obj_add_meshes(const obj_content *content, graph *g)
{
    loader *l = g->loader;
    builder b = {.content = content, .loader = l, .mesh.mirror_flips_winding = true};
    b.latest_vertex = unset_indices(l, content->positions.count);
    b.run_normal = unset_indices(l, content->normals.count);
    if (!b.latest_vertex || !b.run_normal) return false;
    for (size_t i = 0; i < content->runs.count; i++) {
        const obj_run *run = &content->runs.items[i];
        const uint32_t mesh = add_run(&b, g, run);
        if (vrc_graph_add_edge(g, run->node, EDGE_TO_MESH, mesh) == GRAPH_NONE) return false;
    }
    return true;
}
