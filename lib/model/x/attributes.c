/* A mesh's normals, texture coordinates and colours. */
#include "model/x/parser.h"

#include <string.h>

/* Most files index normals as they do positions. The indices are stored only once they differ. */
static bool store_normal_face(x_parser *p, size_t first_corner, const uint32_t *indices, uint32_t size)
{
    polygon_mesh *m = &p->mesh;
    bool matches_positions = m->normal_corners.count == 0;
    for (uint32_t i = 0; i < size; i++) {
        if (indices[i] >= m->normals.count) return false;
        matches_positions &= indices[i] == m->corners.items[first_corner + i];
    }
    if (matches_positions) return true;
    if (m->normal_corners.count == 0) {
        if (!list_reset(p->loader, m->normal_corners, m->corners.count)) return false;
        memcpy(m->normal_corners.items, m->corners.items, first_corner * sizeof *indices);
    }
    memcpy(m->normal_corners.items + first_corner, indices, size * sizeof *indices);
    return true;
}

static bool read_normal_faces(x_parser *p)
{
    polygon_mesh *m = &p->mesh;
    uint32_t count;
    if (!x_read_integers(p->tokens, &count, 1) || count == 0)
        return m->normals.count == m->positions.count || m->face_sizes.count == 0;
    if (count != m->face_sizes.count) return false;
    for (size_t face = 0, corner = 0; face < count; corner += m->face_sizes.items[face++]) {
        const uint32_t size = m->face_sizes.items[face];
        const size_t with_size = (size_t)size + 1;
        if (with_size > p->integers.capacity && !list_reset(p->loader, p->integers, with_size)) return false;
        uint32_t *values = p->integers.items;
        if (!x_read_integers(p->tokens, values, with_size) || values[0] != size ||
            !store_normal_face(p, corner, values + 1, size))
            return false;
    }
    return true;
}

/* Normals that share the positions' indices are padded or truncated to the same count. */
static bool match_normals_to_positions(x_parser *p)
{
    polygon_mesh *m = &p->mesh;
    if (m->normal_corners.count) return true;
    while (m->normals.count < m->positions.count)
        if (!list_add(p->loader, m->normals, (vrc_vec3){0, 1, 0})) return false;
    m->normals.count = m->positions.count;
    return true;
}

/* Closes an object whose values have all been read. */
static void close_after_values(x_parser *p, const x_object *object, const char *subject)
{
    if (x_skip_number(p->tokens))
        vrc_x_warn_mesh(p, object, subject, "have more values than their count; the rest were skipped");
    vrc_x_close_object(&p->objects);
}

static void close_with_warning(x_parser *p, const x_object *object, const char *subject, const char *problem)
{
    vrc_x_warn_mesh(p, object, subject, problem);
    vrc_x_close_object(&p->objects);
}

void vrc_x_read_normals(x_parser *p, const x_object *object)
{
    polygon_mesh *m = &p->mesh;
    uint32_t count;
    if (x_read_count(p->tokens, &count, 3) && list_reset(p->loader, m->normals, count) &&
        x_read_floats(p->tokens, (float *)m->normals.items, 3 * (size_t)count) && read_normal_faces(p) &&
        match_normals_to_positions(p)) {
        close_after_values(p, object, "normals");
    } else {
        m->normals.count = m->normal_corners.count = 0;
        close_with_warning(p, object, "normals", "do not fit its faces; they were computed");
    }
}

void vrc_x_read_texcoords(x_parser *p, const x_object *object)
{
    polygon_mesh *m = &p->mesh;
    uint32_t count;
    if (x_read_count(p->tokens, &count, 2) && count == m->positions.count &&
        list_reset(p->loader, m->texcoords, count) &&
        x_read_floats(p->tokens, (float *)m->texcoords.items, 2 * (size_t)count)) {
        close_after_values(p, object, "texture coordinates");
    } else {
        m->texcoords.count = 0;
        close_with_warning(p, object, "texture coordinates",
                           "are not one for each vertex; they were left out");
    }
}

/* Vertices that are not listed stay white. */
static bool read_listed_colors(x_parser *p)
{
    polygon_mesh *m = &p->mesh;
    uint32_t count;
    if (!x_read_count(p->tokens, &count, 5)) return false;
    if (count > 0 && m->colors.count == 0) {
        if (!list_reset(p->loader, m->colors, m->positions.count)) return false;
        for (size_t i = 0; i < m->colors.count; i++) m->colors.items[i] = (color){{1, 1, 1, 1}};
    }
    bool are_all_in_range = true;
    for (; count > 0; count--) {
        uint32_t vertex;
        color value;
        if (!x_read_integers(p->tokens, &vertex, 1) || !x_read_floats(p->tokens, value.rgba, 4)) return false;
        if (vertex < m->colors.count) m->colors.items[vertex] = value;
        are_all_in_range &= vertex < m->colors.count;
    }
    return are_all_in_range;
}

void vrc_x_read_colors(x_parser *p, const x_object *object)
{
    if (read_listed_colors(p))
        close_after_values(p, object, "colours");
    else
        close_with_warning(p, object, "colours", "are partly broken; white fills the gaps");
}
