/* Reads a mesh's vertices and faces. Any error in them fails the load. */
#include "math/vec3.h"
#include "model/x/parser.h"

void vrc_x_warn_mesh(x_parser *p, const x_object *object, const char *subject, const char *problem)
{
    vrc_loader_warn(p->loader, object->location, "the %s of mesh \"%.48s\" %s", subject, p->mesh.name,
                    problem);
}

static bool refuse(x_parser *p, x_token token, const char *expected)
{
    const file_location location = x_location(p->tokens);
    if (token.kind == X_END)
        return loader_fail(p->loader, VRC_ERROR_FORMAT, location, "expected %s, but the file ends", expected);
    if (token.length == 0) return loader_fail(p->loader, VRC_ERROR_FORMAT, location, "expected %s", expected);
    return loader_fail(p->loader, VRC_ERROR_FORMAT, location, "expected %s, but found \"%.*s\"", expected,
                       token.length < 48 ? (int)token.length : 48, token.text);
}

static bool refuse_token(x_parser *p, const char *expected) { return refuse(p, x_next(p->tokens), expected); }

/* Also returns false, with no error, when the mesh closes before its first count. */
static bool read_count(x_parser *p, uint32_t *count, unsigned numbers_each, const char *what)
{
    if (!x_read_integers(p->tokens, count, 1)) {
        const x_token token = x_next(p->tokens);
        if (token.kind != X_CLOSE || p->mesh.positions.count > 0) return refuse(p, token, what);
        vrc_loader_warn(p->loader, p->mesh.location, "mesh \"%.48s\" is empty and lacks %s", p->mesh.name,
                        what);
        vrc_x_close_object_from(&p->objects, token);
        return false;
    }
    return x_could_hold(p->tokens, (uint64_t)*count * numbers_each) ||
           loader_fail(p->loader, VRC_ERROR_FORMAT, x_location(p->tokens),
                       "%s is %u, more than the rest of the file could hold", what, *count);
}

static bool read_positions(x_parser *p, file_location *first_not_finite)
{
    polygon_mesh *m = &p->mesh;
    uint32_t count;
    if (!read_count(p, &count, 3, "the count of vertices") || !list_reset(p->loader, m->positions, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!x_read_floats(p->tokens, (float *)&m->positions.items[i], 3))
            return refuse_token(p, "a coordinate of a vertex");
        if (!v3_is_finite(m->positions.items[i]) && *first_not_finite == NO_LOCATION)
            *first_not_finite = x_location(p->tokens);
    }
    return true;
}

static bool reserve_corners(x_parser *p, uint32_t count)
{
    index_list *corners = &p->mesh.corners;
    if (count > UINT32_MAX - corners->count || !x_could_hold(p->tokens, count))
        return loader_fail(p->loader, VRC_ERROR_FORMAT, x_location(p->tokens),
                           "a face has %u corners, more than the rest of the file could hold", count);
    return list_reserve(p->loader, *corners, count);
}

static bool read_face(x_parser *p, uint32_t face)
{
    polygon_mesh *m = &p->mesh;
    uint32_t size;
    if (!x_read_integers(p->tokens, &size, 1)) return refuse_token(p, "the count of a face's corners");
    if (size > m->corners.capacity - m->corners.count && !reserve_corners(p, size)) return false;
    uint32_t *corners = m->corners.items + m->corners.count;
    if (!x_read_integers(p->tokens, corners, size)) return refuse_token(p, "the index of a vertex");
    for (uint32_t i = 0; i < size; i++)
        if (corners[i] >= m->positions.count)
            return loader_fail(p->loader, VRC_ERROR_FORMAT, x_location(p->tokens),
                               "face %u uses vertex %u, but the mesh has %u vertices", face, corners[i],
                               (uint32_t)m->positions.count);
    m->face_sizes.items[face] = size;
    m->corners.count += size;
    return true;
}

/* Extra values after valid faces cause only a warning. But if coordinates were misread as faces, their zeros
 * give no faces, or faces with too few corners. That case is an error. */
static bool check_counts(x_parser *p)
{
    const polygon_mesh *m = &p->mesh;
    bool is_suspect = m->face_sizes.count == 0;
    for (size_t face = 0; face < m->face_sizes.count; face++) is_suspect |= m->face_sizes.items[face] < 3;
    return !is_suspect || !x_skip_number(p->tokens) ||
           loader_fail(
               p->loader, VRC_ERROR_FORMAT, x_location(p->tokens),
               "the mesh has more values than its counts say: a count is too low, or a comma stands for "
               "a decimal point");
}

/* Some converters cannot write an empty array. After a count of no vertices they put one filler vertex, and
 * perhaps a count of no faces and one filler face. More than that means that the count is wrong. */
static bool skip_filler(x_parser *p)
{
    enum { FACE_COUNT_AT = 3, MAX_FILLER = 8 };
    float values[MAX_FILLER + 1];
    const size_t count = p->tokens->encoding->read_floats(p->tokens, values, MAX_FILLER + 1);
    if (count > MAX_FILLER || (count > FACE_COUNT_AT && values[FACE_COUNT_AT] != 0))
        return loader_fail(p->loader, VRC_ERROR_FORMAT, x_location(p->tokens),
                           "the mesh has 0 vertices, but more values than its counts say");
    if (count != 1 || values[0] != 0)
        vrc_loader_warn(p->loader, p->mesh.location, "mesh \"%.48s\" is empty and %s", p->mesh.name,
                        count ? "has values that were skipped" : "lacks the count of faces");
    return loader_ok(p->loader);
}

static bool read_faces(x_parser *p)
{
    polygon_mesh *m = &p->mesh;
    if (m->positions.count == 0) return skip_filler(p);
    uint32_t count;
    if (!read_count(p, &count, 1, "the count of faces") || !list_reset(p->loader, m->face_sizes, count) ||
        !list_reserve(p->loader, m->corners, count <= UINT32_MAX / 3 ? 3 * count : UINT32_MAX))
        return false;
    for (uint32_t face = 0; face < count; face++)
        if (!read_face(p, face)) return false;
    return check_counts(p);
}

static void read_child(x_parser *p, const x_object *child)
{
    switch (child->type) {
    case X_NORMALS: vrc_x_read_normals(p, child); break;
    case X_TEXCOORDS: vrc_x_read_texcoords(p, child); break;
    case X_COLORS: vrc_x_read_colors(p, child); break;
    case X_MATERIAL_LIST: vrc_x_read_material_list(p, child); break;
    case X_MATERIAL: vrc_x_read_material(p, child); break;
    case X_DECL_DATA:
    case X_FVF_DATA: vrc_x_read_vertex_buffer(p, child); break;
    case X_FRAME:
    case X_MESH:
        vrc_x_warn_mesh(p, child, "children", "include a frame or a mesh, which was skipped");
        vrc_x_close_object(&p->objects);
        break;
    default: vrc_x_skip_object(&p->objects, child);
    }
}

/* Only the first child of each type is read. A second may be, for example, a light map's coordinates. */
static void read_children(x_parser *p)
{
    bool was_seen[X_NO_MORE] = {false};
    for (x_object child; (child = vrc_x_next_object(&p->objects)).type != X_NO_MORE;) {
        if (was_seen[child.type] && child.type != X_MATERIAL)
            vrc_x_skip_object(&p->objects, &child);
        else
            read_child(p, &child);
        was_seen[child.type] = true;
    }
}

uint32_t vrc_x_read_mesh(x_parser *p, const x_object *object)
{
    vrc_polygon_mesh_begin(&p->mesh, object->name, object->location);
    file_location not_finite = NO_LOCATION;
    if (read_positions(p, &not_finite) && read_faces(p) &&
        (not_finite == NO_LOCATION || vrc_polygon_mesh_repair_positions(&p->mesh, p->loader, not_finite)))
        read_children(p);
    return vrc_polygon_mesh_finish(&p->mesh, &p->graph);
}
