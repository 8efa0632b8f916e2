#include "model/polygon_mesh.h"

#include <string.h>

/* How many of a position's vertices are searched for one with the same normal. A miss only duplicates a
 * vertex. Searching all would take quadratic time at the tip of a cone. */
enum { MAX_VERTICES_SEARCHED = 8 };

typedef struct split_vertex {
    uint32_t position, normal;
    uint32_t earlier; /* The previous vertex with the same position, or GRAPH_NONE. */
} split_vertex;

typedef struct face_range {
    uint32_t first_corner, size;
} face_range;

void vrc_polygon_mesh_begin(polygon_mesh *m, const char *name, file_location location)
{
    m->name = name;
    m->location = location;
    m->positions.count = m->texcoords.count = m->colors.count = m->normals.count = 0;
    m->face_sizes.count = m->corners.count = m->normal_corners.count = m->face_slots.count = 0;
    m->first_slot = m->slot_count = 0;
}

static uint32_t triangles_in(uint32_t face_size) { return face_size < 3 ? 0 : face_size - 2; }

/* Subtracting from zero makes no negative zeros. */
static void mirror_in_z(vrc_vec3 *vectors, size_t count)
{
    for (size_t i = 0; i < count; i++) vectors[i].z = 0 - vectors[i].z;
}

/* Triangulates a face. `vertices` maps its corners to vertex indices. Returns the end of the output. */
static uint32_t *write_face(polygon_mesh *m, loader *l, face_range range, const uint32_t *vertices,
                            uint32_t *out)
{
    const polygon face = {m->positions.items, m->corners.items + range.first_corner, range.size};
    if (range.size == 3) return (uint32_t *)memcpy(out, vertices, 3 * sizeof *out) + 3;
    if (range.size < 3 || !vrc_polygon_triangulate(l, &m->clipper, &face, out)) return out;
    for (size_t i = 3 * (size_t)triangles_in(range.size); i > 0; i--, out++) *out = vertices[*out];
    return out;
}

/* A submesh under construction, whose arrays are still writable. */
typedef struct submesh_arrays {
    vrc_vec3 *positions, *normals;
    texcoord *texcoords;
    color *colors;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} submesh_arrays;

static bool add_submesh(const polygon_mesh *m, graph *g, const submesh_arrays *p, uint32_t slot,
                        mirror_rule mirror)
{
    if (!loader_ok(g->loader)) return false;
    if (m->is_left_handed) {
        mirror_in_z(p->positions, p->vertex_count);
        mirror_in_z(p->normals, p->vertex_count);
        vrc_reverse_winding(p->indices, p->indices, p->triangle_count);
    }
    const graph_submesh submesh = {.part = {.positions = p->positions,
                                            .indices = p->indices,
                                            .vertex_count = p->vertex_count,
                                            .triangle_count = p->triangle_count,
                                            .normals = p->normals,
                                            .texcoords = (const float *)p->texcoords,
                                            .colors = (const float *)p->colors,
                                            .name = m->name},
                                   .slot = slot < m->slot_count ? m->first_slot + slot : GRAPH_NONE,
                                   .mirror = mirror};
    return vrc_graph_add_submesh(g, &submesh);
}

static uint32_t *triangulate_faces(polygon_mesh *m, loader *l, uint32_t triangle_count)
{
    uint32_t *indices = vrc_loader_alloc_model(l, triangle_count, 3 * sizeof *indices), *out = indices;
    face_range range = {0, 0};
    for (size_t f = 0; f < m->face_sizes.count && loader_ok(l); f++, range.first_corner += range.size) {
        range.size = m->face_sizes.items[f];
        out = write_face(m, l, range, m->corners.items + range.first_corner, out);
    }
    return indices;
}

/* With one material and per-position normals, no vertex is split, so the mesh's own arrays are used. */
static submesh_arrays whole_submesh(polygon_mesh *m, loader *l, uint32_t triangle_count,
                                    bool has_only_triangles)
{
    submesh_arrays p = {.vertex_count = (uint32_t)m->positions.count, .triangle_count = triangle_count};
    p.indices = has_only_triangles ? list_to_model(l, m->corners) : triangulate_faces(m, l, triangle_count);
    p.positions = list_to_model(l, m->positions);
    p.normals = list_to_model(l, m->normals);
    if (m->texcoords.count) p.texcoords = list_to_model(l, m->texcoords);
    if (m->colors.count) p.colors = list_to_model(l, m->colors);
    return p;
}

static uint32_t slot_of(const polygon_mesh *m, size_t face)
{
    return m->face_slots.count ? m->face_slots.items[face] : 0;
}

/* A counting sort, which keeps the file's order within a slot. */
static bool sort_faces_by_slot(polygon_mesh *m, loader *l)
{
    if (!list_reset(l, m->slot_ends, (size_t)m->slot_count + 2) ||
        !list_reset(l, m->sorted_faces, m->face_sizes.count))
        return false;
    uint32_t *ends = memset(m->slot_ends.items, 0, m->slot_ends.count * sizeof *ends);
    for (size_t f = 0; f < m->face_sizes.count; f++) ends[slot_of(m, f) + 1]++;
    for (size_t slot = 1; slot <= m->slot_count; slot++) ends[slot] += ends[slot - 1];
    face_range range = {0, 0};
    for (size_t f = 0; f < m->face_sizes.count; f++, range.first_corner += range.size) {
        range.size = m->face_sizes.items[f];
        m->sorted_faces.items[ends[slot_of(m, f)]++] = range;
    }
    return true;
}

/* Per-face and per-corner normals come in increasing order, so their vertices need no search. */
typedef struct highest_normal {
    uint32_t normal;
    uint32_t first_vertex; /* No vertex before this one has that normal or a higher one. */
} highest_normal;

/* Finds or adds the submesh's vertex for a corner. Space for it must be reserved. */
static uint32_t vertex_for(polygon_mesh *m, size_t corner, highest_normal *highest)
{
    const uint32_t position = m->corners.items[corner];
    const uint32_t normal = m->normal_corners.count ? m->normal_corners.items[corner] : position;
    if (normal > highest->normal) *highest = (highest_normal){normal, (uint32_t)m->vertices.count};
    const uint32_t earliest = normal == highest->normal ? highest->first_vertex : 0;

    uint32_t *latest = &m->latest_vertex.items[position];
    split_vertex *vertices = m->vertices.items;
    uint32_t v = *latest;
    for (int tried = 0; v != GRAPH_NONE && v >= earliest && tried < MAX_VERTICES_SEARCHED;
         tried++, v = vertices[v].earlier)
        if (vertices[v].normal == normal) return v;
    vertices[m->vertices.count] = (split_vertex){position, normal, *latest};
    return *latest = (uint32_t)m->vertices.count++;
}

/* Copies the vertices that vertex_for added into the submesh, and resets their lookup entries. */
static void gather_vertices(polygon_mesh *m, loader *l, submesh_arrays *p)
{
    p->vertex_count = (uint32_t)m->vertices.count;
    p->positions = vrc_loader_alloc_model(l, p->vertex_count, sizeof *p->positions);
    p->normals = vrc_loader_alloc_model(l, p->vertex_count, sizeof *p->normals);
    if (m->texcoords.count) p->texcoords = vrc_loader_alloc_model(l, p->vertex_count, sizeof *p->texcoords);
    if (m->colors.count) p->colors = vrc_loader_alloc_model(l, p->vertex_count, sizeof *p->colors);
    if (!loader_ok(l)) return;
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        const split_vertex vertex = m->vertices.items[i];
        p->positions[i] = m->positions.items[vertex.position];
        p->normals[i] = m->normals.items[vertex.normal];
        if (p->texcoords) p->texcoords[i] = m->texcoords.items[vertex.position];
        if (p->colors) p->colors[i] = m->colors.items[vertex.position];
        m->latest_vertex.items[vertex.position] = GRAPH_NONE;
    }
}

static submesh_arrays split_submesh(polygon_mesh *m, loader *l, const face_range *faces, size_t count)
{
    submesh_arrays p = {0};
    size_t corner_count = 0, largest = 0;
    for (size_t f = 0; f < count; f++) {
        p.triangle_count += triangles_in(faces[f].size);
        corner_count += faces[f].size;
        if (largest < faces[f].size) largest = faces[f].size;
    }
    if (!p.triangle_count) return p;
    m->vertices.count = 0;
    uint32_t *out = p.indices = vrc_loader_alloc_model(l, p.triangle_count, 3 * sizeof *p.indices);
    if (!list_reserve(l, m->vertices, corner_count) || !list_reset(l, m->face_vertices, largest)) return p;
    highest_normal highest = {0, 0};
    for (size_t f = 0; f < count && loader_ok(l); f++) {
        if (faces[f].size < 3) continue;
        for (uint32_t i = 0; i < faces[f].size; i++)
            m->face_vertices.items[i] = vertex_for(m, faces[f].first_corner + i, &highest);
        out = write_face(m, l, faces[f], m->face_vertices.items, out);
    }
    gather_vertices(m, l, &p);
    return p;
}

static bool split_by_material(polygon_mesh *m, graph *g, mirror_rule mirror)
{
    loader *l = g->loader;
    if (!sort_faces_by_slot(m, l) || !list_reset(l, m->latest_vertex, m->positions.count)) return false;
    memset(m->latest_vertex.items, 0xff, m->positions.count * sizeof *m->latest_vertex.items);
    const uint32_t *ends = m->slot_ends.items;
    for (uint32_t slot = 0, begin = 0; slot <= m->slot_count; begin = ends[slot++]) {
        const submesh_arrays submesh = split_submesh(m, l, m->sorted_faces.items + begin, ends[slot] - begin);
        if (submesh.triangle_count && !add_submesh(m, g, &submesh, slot, mirror)) return false;
    }
    return true;
}

static bool add_submeshes(polygon_mesh *m, graph *g)
{
    uint32_t triangle_count = 0;
    bool has_only_triangles = true, has_one_slot = true;
    for (size_t f = 0; f < m->face_sizes.count; f++) {
        triangle_count += triangles_in(m->face_sizes.items[f]);
        has_only_triangles &= m->face_sizes.items[f] == 3;
        has_one_slot &= slot_of(m, f) == slot_of(m, 0);
    }
    if (!triangle_count) return true;

    /* Faces under a mirroring frame are wound in reverse, so their computed normals point inwards. */
    const mirror_rule mirror = m->mirror_flips_winding ? MIRROR_REVERSES_WINDING
                               : m->normals.count      ? MIRROR_UNCHANGED
                                                       : MIRROR_NEGATES_NORMALS;
    vrc_polygon_mesh_repair_attributes(m, g->loader);
    if (!vrc_polygon_mesh_repair_normals(m, g->loader)) return false;
    if (!has_one_slot || m->normal_corners.count) return split_by_material(m, g, mirror);
    const submesh_arrays submesh = whole_submesh(m, g->loader, triangle_count, has_only_triangles);
    return add_submesh(m, g, &submesh, slot_of(m, 0), mirror);
}

uint32_t vrc_polygon_mesh_finish(polygon_mesh *m, graph *g)
{
    const uint32_t index = vrc_graph_add_mesh(g);
    return loader_ok(g->loader) && add_submeshes(m, g) ? index : GRAPH_NONE;
}

uint32_t vrc_polygon_mesh_finish_points(polygon_mesh *m, graph *g)
{
    loader *l = g->loader;
    graph_submesh submesh = {.part = {.vertex_count = (uint32_t)m->positions.count, .name = m->name},
                             .slot = m->slot_count ? m->first_slot : GRAPH_NONE};
    vrc_polygon_mesh_repair_attributes(m, l);
    submesh.part.positions = list_to_model(l, m->positions);
    if (m->colors.count) submesh.part.colors = list_to_model(l, m->colors);
    const uint32_t index = vrc_graph_add_mesh(g);
    return vrc_graph_add_submesh(g, &submesh) ? index : GRAPH_NONE;
}
