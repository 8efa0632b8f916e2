#include "model/formats.h"
#include "model/graph.h"

enum { HEADER_SIZE = 4, POINT_SIZE = 6 };

bool vrc_vec_size_matches(const byte_source *source)
{
    return source->size >= HEADER_SIZE && read_le16(source->start + 2) == 0 &&
           source->size == HEADER_SIZE + POINT_SIZE * (uint64_t)read_le16(source->start);
}

static float coordinate(const unsigned char *p) { return (float)((read_le16(p) ^ 0x8000) - 0x8000); }

static vrc_vec3 *read_points(loader *l, byte_source *source, uint32_t count)
{
    vrc_vec3 *points = vrc_loader_alloc_model(l, count, sizeof *points);
    unsigned char bytes[POINT_SIZE];
    for (uint32_t i = 0; points && i < count; i++) {
        if (vrc_source_read(l, source, bytes, POINT_SIZE) < POINT_SIZE) return NULL;
        const vrc_vec3 p = {coordinate(bytes), coordinate(bytes + 2), coordinate(bytes + 4)};
        points[i] = loader_keeps_coordinates(l) ? p : (vrc_vec3){p.x, p.z, 0 - p.y};
    }
    return points;
}

bool vrc_vec_read(loader *l, byte_source *source)
{
    if (source->size < HEADER_SIZE)
        return loader_fail(l, VRC_ERROR_FORMAT, source->size, "the file ends within the .vec header");
    if (read_le16(source->start + 2) != 0)
        return loader_fail(l, VRC_ERROR_FORMAT, 2, "not a .vec file: the count is not followed by a zero");
    const uint32_t count = read_le16(source->start);
    source->offset = HEADER_SIZE;
    if (source_left(source) < POINT_SIZE * count)
        return loader_fail(l, VRC_ERROR_FORMAT, source->size, "the file ends before its %u points do", count);
    if (source_left(source) > POINT_SIZE * count)
        vrc_loader_warn(l, HEADER_SIZE + POINT_SIZE * count, "bytes after the last point were skipped");

    graph g;
    if (!vrc_graph_begin(&g, l)) return false;
    vrc_graph_add_edge(&g, GRAPH_ROOT, EDGE_TO_MESH, vrc_graph_add_mesh(&g));
    const graph_submesh submesh = {
        .part = {.positions = read_points(l, source, count), .vertex_count = count, .name = ""},
        .slot = GRAPH_NONE};
    return (!count || vrc_graph_add_submesh(&g, &submesh)) && vrc_graph_flatten(&g);
}
