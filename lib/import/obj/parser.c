/* Parses Wavefront OBJ. A line that may hold geometry and cannot be read is an error. Any other is a warning.
 *
 * tinyobjloader 2.0 is not used, because it takes a number that it cannot parse for zero, and drops a line
 * that it does not know, such as a vertex after a byte-order mark. Checking each line for it would be a
 * parser. */
#include "core/file.h"
#include "import/number.h"
#include "import/obj/content.h"
#include "import/origin.h"

#include <string.h>

/* Statements that do not change the triangles. */
static const char unused_statements[] =
    "s vp mg lod bevel c_interp d_interp usemap maplib shadow_obj trace_obj ctech stech cstype deg bmat step "
    "parm trim hole scrv sp end con ";

typedef struct parser {
    obj_content content;
    graph *graph;
    loader *loader;
    obj_lines lines;
    uint32_t top, node, slot; /* The last two are GRAPH_NONE until they are needed. */
    uint64_t triangle_count;
    size_t positions_needed; /* A face may come before its vertices. */
    file_location line_needing_them;
    bool has_lines;
} parser;

static obj_word word_of(const char *text) { return (obj_word){text, text + strlen(text)}; }

static uint32_t add_node(parser *p, uint32_t parent, obj_word name)
{
    const char *copy = vrc_loader_copy_string(p->loader, name.start, word_length(name));
    const uint32_t node = vrc_graph_add_node(p->graph, copy, p->lines.line);
    return vrc_graph_add_edge(p->graph, parent, EDGE_TO_NODE, node) == GRAPH_NONE ? GRAPH_NONE : node;
}

static void begin_group(parser *p, obj_word name)
{
    if (!word_length(name)) name = word_of("default");
    const char *current = p->node == GRAPH_NONE ? "" : p->graph->nodes.items[p->node].name;
    if (strncmp(current, name.start, word_length(name)) != 0 || current[word_length(name)] != '\0')
        p->node = add_node(p, p->top, name);
}

/* A vertex is x y z, then nothing, a weight that only curves use, or a colour. */
static bool read_position(parser *p)
{
    obj_content *c = &p->content;
    float v[7] = {0, 0, 0, 1, 1, 1, 1};
    obj_word bad;
    const size_t count = vrc_obj_read_numbers(&p->lines, v, 7, &bad);
    if (word_length(bad))
        return loader_fail(p->loader, VRC_ERROR_FORMAT, p->lines.line, "\"%.*s\" is not a number",
                           WORD_ARGUMENTS(bad));
    if (count < 3 || count == 5 || count > 7)
        return loader_fail(p->loader, VRC_ERROR_FORMAT, p->lines.line,
                           "a vertex has %zu numbers, and needs 3, or 6 with a colour", count);
    if (!list_add(p->loader, c->positions, (vrc_vec3){v[0], v[1], v[2]})) return false;
    if (count < 6 && !c->colors.count) return true;
    while (c->colors.count < c->positions.count)
        if (!list_add(p->loader, c->colors, (color){{1, 1, 1, 1}})) return false;
    if (count >= 6) memcpy(&c->colors.items[c->colors.count - 1], v + 3, sizeof(color));
    return true;
}

/* One that cannot be read is zero, and keeps its place so that later indices stay right. */
static vrc_vec3 read_attribute(parser *p, size_t needed, const char *what)
{
    float v[3] = {0, 0, 0};
    obj_word bad;
    if (vrc_obj_read_numbers(&p->lines, v, 3, &bad) >= needed && !word_length(bad))
        return (vrc_vec3){v[0], v[1], v[2]};
    vrc_loader_warn(p->loader, p->lines.line, "the %s cannot be read", what);
    return (vrc_vec3){0, 0, 0};
}

/* Reads an index that counts from 1, or back from the latest item if it is negative. Leaves `out` as it is if
 * there is no number. An index that can be no item's becomes one that is out of range. */
static const char *read_index(const char *text, size_t count, uint32_t *out)
{
    const uint64_t out_of_range = GRAPH_NONE - 1;
    const char *first = text + (*text == '-' || *text == '+'), *c = first;
    uint64_t value = 0;
    for (; *c >= '0' && *c <= '9'; c++)
        if (value < out_of_range) value = 10 * value + (uint64_t)(*c - '0');
    if (c == first) return text;
    const uint64_t index = value == 0 ? out_of_range : *text == '-' ? count - value : value - 1;
    *out = (uint32_t)(index < out_of_range ? index : out_of_range);
    return c;
}

static bool read_corner(parser *p, obj_word word)
{
    obj_content *c = &p->content;
    obj_corner corner = {GRAPH_NONE, GRAPH_NONE, GRAPH_NONE};
    const char *at = read_index(word.start, c->positions.count, &corner.position);
    if (*at == '/') at = read_index(at + 1, c->texcoords.count, &corner.texcoord);
    if (*at == '/') at = read_index(at + 1, c->normals.count, &corner.normal);
    if (at != word.end || corner.position >= GRAPH_NONE - 1)
        return loader_fail(p->loader, VRC_ERROR_FORMAT, p->lines.line,
                           "\"%.*s\" is not the index of a vertex", WORD_ARGUMENTS(word));
    if (corner.position >= p->positions_needed) {
        p->positions_needed = (size_t)corner.position + 1;
        p->line_needing_them = p->lines.line;
    }
    return list_add(p->loader, c->corners, corner);
}

static bool are_alike(const obj_run *a, const obj_run *b)
{
    return a->node == b->node && a->slot == b->slot && a->is_points == b->is_points &&
           a->has_normals == b->has_normals;
}

/* Puts the corners from `first` on in a run, as one face or as points. */
static bool add_element(parser *p, size_t first, bool is_points)
{
    obj_content *c = &p->content;
    loader *l = p->loader;
    const size_t count = c->corners.count - first;
    p->triangle_count += is_points ? count : count - 2;
    if (p->triangle_count > l->desc.max_triangles || c->corners.count > UINT32_MAX)
        return loader_fail(l, VRC_ERROR_LIMIT, p->lines.line, "it has more triangles than the limit of %u",
                           l->desc.max_triangles);
    if (p->node == GRAPH_NONE) begin_group(p, word_of("defaultobject"));
    if (p->slot == GRAPH_NONE) {
        p->slot = vrc_obj_material_slot(&c->materials, word_of("DefaultMaterial"));
        if (p->slot != GRAPH_NONE) c->materials.list.items[p->slot].is_defined = true;
    }
    const obj_run next = {.node = p->node,
                          .slot = p->slot,
                          .first_face = c->face_sizes.count,
                          .first_corner = first,
                          .is_points = is_points,
                          .has_normals = c->corners.items[first].normal != GRAPH_NONE,
                          .line = p->lines.line};
    const bool continues = c->runs.count && are_alike(&c->runs.items[c->runs.count - 1], &next);
    if (!loader_ok(l) || (!continues && !list_add(l, c->runs, next))) return false;
    obj_run *run = &c->runs.items[c->runs.count - 1];
    run->corner_count += count;
    run->face_count++;
    return list_add(l, c->face_sizes, (uint32_t)count);
}

static bool read_element(parser *p, bool is_points)
{
    obj_content *c = &p->content;
    const size_t first = c->corners.count;
    for (obj_word word; vrc_obj_next_word(&p->lines, &word);)
        if (!read_corner(p, word)) return false;
    const size_t count = c->corners.count - first;
    if (count >= (is_points ? 1 : 3)) return add_element(p, first, is_points);
    vrc_loader_warn(p->loader, p->lines.line, "it has too few vertices, and was ignored");
    c->corners.count = first;
    return true;
}

/* Skipping a damaged vertex would give every later face the wrong corners. A title may end in two numbers,
 * and some exporters give each vertex's colour in a "vc" line. */
static bool may_hold_geometry(obj_lines *lines, obj_word keyword)
{
    const char *c = keyword.start;
    if ((*c == 'v' || *c == 'f') && c[1] && strchr(",;:.+-0123456789", c[1])) return true;
    if (vrc_obj_is(keyword, "vc ")) return false;
    size_t numbers_at_end = 0, words = 0;
    for (obj_word word; vrc_obj_next_word(lines, &word); words++)
        numbers_at_end =
            strspn(word.start, "+-.,/0123456789eE") >= word_length(word) ? numbers_at_end + 1 : 0;
    return numbers_at_end >= (words == 2 ? 2 : 3);
}

static void read_statement(parser *p, obj_word keyword)
{
    obj_content *c = &p->content;
    loader *l = p->loader;
    if (vrc_obj_is(keyword, "v ")) {
        read_position(p);
    } else if (vrc_obj_is(keyword, "f fo p ")) {
        read_element(p, vrc_obj_is(keyword, "p "));
    } else if (vrc_obj_is(keyword, "vn ")) {
        (void)list_add(l, c->normals, read_attribute(p, 3, "normal"));
    } else if (vrc_obj_is(keyword, "vt ")) {
        const vrc_vec3 uvw = read_attribute(p, 1, "texture coordinates");
        (void)list_add(l, c->texcoords, (texcoord){{uvw.x, uvw.y}});
    } else if (vrc_obj_is(keyword, "g o ")) {
        begin_group(p, vrc_obj_rest(&p->lines));
    } else if (vrc_obj_is(keyword, "usemtl ")) {
        const obj_word name = vrc_obj_rest(&p->lines);
        p->slot = word_length(name) ? vrc_obj_material_slot(&c->materials, name) : GRAPH_NONE;
    } else if (vrc_obj_is(keyword, "mtllib ")) {
        vrc_obj_read_libraries(&c->materials, &p->lines);
    } else if (vrc_obj_is(keyword, "surf ")) {
        vrc_loader_stop(l, VRC_ERROR_UNSUPPORTED, p->lines.line,
                        "it has a free-form surface; export it as polygons");
    } else if (vrc_obj_is(keyword, "l curv curv2 ") || vrc_obj_is(keyword, unused_statements)) {
        if (!p->has_lines && !vrc_obj_is(keyword, unused_statements)) {
            vrc_loader_warn(l, p->lines.line, "lines and curves were left out");
            p->has_lines = true;
        }
        while (vrc_obj_next_word(&p->lines, &keyword)) continue; /* It may go on over several lines. */
    } else if (may_hold_geometry(&p->lines, keyword)) {
        vrc_loader_stop(l, VRC_ERROR_FORMAT, p->lines.line, "\"%.*s\" is not an OBJ statement",
                        WORD_ARGUMENTS(keyword));
    } else {
        vrc_loader_warn(l, p->lines.line, "\"%.*s\" is not an OBJ statement, and was ignored",
                        WORD_ARGUMENTS(keyword));
    }
}

/* A file with vertices alone is a point cloud. */
static bool add_all_as_points(parser *p)
{
    obj_content *c = &p->content;
    if (!list_reset(p->loader, c->corners, c->positions.count)) return false;
    for (size_t i = 0; i < c->corners.count; i++)
        c->corners.items[i] = (obj_corner){(uint32_t)i, GRAPH_NONE, GRAPH_NONE};
    return add_element(p, 0, true);
}

/* Reads the vertices of a distant model again, as doubles, and subtracts the model's offset from them. */
static void move_to_origin(parser *p, file_content file)
{
    vrc_vec3 *v = p->content.positions.items;
    const vrc_vec3 *const end = v + p->content.positions.count;
    double low[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (const vrc_vec3 *at = v; at < end; at++) extend_box(low, high, (double[]){at->x, at->y, at->z});
    double *offset = p->loader->model->offset;
    if (!is_distant(low, high, offset)) return;
    obj_lines lines;
    vrc_obj_begin(&lines, file);
    for (obj_word word; v < end && vrc_obj_next_line(&lines, &word);) {
        if (!vrc_obj_is(word, "v ")) continue;
        double exact[3] = {v->x, v->y, v->z};
        for (int axis = 0; axis < 3 && vrc_obj_next_word(&lines, &word); axis++)
            vrc_read_double(word.start, &exact[axis]);
        if (isfinite(v->x + v->y + v->z))
            *v = (vrc_vec3){(float)(exact[0] - offset[0]), (float)(exact[1] - offset[1]),
                            (float)(exact[2] - offset[2])};
        v++;
    }
}

static bool parse(parser *p, importer *im)
{
    loader *l = p->loader;
    obj_content *c = &p->content;
    file_content file;
    if (!vrc_import_read(im, im->path, &file)) return false;
    const char *fault = vrc_obj_begin(&p->lines, file);
    if (fault) return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "the file %s", fault);
    p->top = add_node(p, GRAPH_ROOT, word_of(vrc_file_name(im->path)));
    for (obj_word keyword; loader_ok(l) && vrc_obj_next_line(&p->lines, &keyword);)
        read_statement(p, keyword);
    if (loader_ok(l) && c->positions.count) move_to_origin(p, file);
    vrc_loader_free_scratch(l, file.bytes);

    if (p->positions_needed > c->positions.count)
        return loader_fail(l, VRC_ERROR_FORMAT, p->line_needing_them,
                           "it uses vertex %zu, and the file has only %zu", p->positions_needed,
                           c->positions.count);
    if (!c->positions.count) return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "the file has no vertices");
    return loader_ok(l) && (c->runs.count || p->has_lines || add_all_as_points(p));
}

bool vrc_read_obj(importer *im)
{
    parser p = {.content.materials.importer = im,
                .graph = im->graph,
                .loader = im->loader,
                .node = GRAPH_NONE,
                .slot = GRAPH_NONE};
    im->loader->counts_lines = true;
    const bool is_parsed = parse(&p, im);
    vrc_obj_end_materials(&p.content.materials);
    return is_parsed && vrc_obj_add_meshes(&p.content, im->graph);
}
