/* Assimp keeps one triangle of a strip, drops face colours, shares the texture coordinates of a vertex's
 * corners, and takes a file that is cut short for whole. It gets floats and plain faces, in binary. */
#include "channel.hpp"
#include "ply.hpp"
#include "rewrite.hpp"
#include "text.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace
{
using names = std::initializer_list<const char *>;

/* A property of the rewritten vertices. */
struct column {
    const char *name;
    const ply_property *source;
    enum { per_vertex, per_face, per_corner_u, per_corner_v } rate;
    double scale;
};

const ply_element *find_element(const ply_file &file, const char *name)
{
    for (const ply_element &element : file.elements)
        if (element.name == name && element.count) return &element;
    return nullptr;
}

const ply_property *find_property(const ply_element *element, names choices, bool is_list = false)
{
    if (!element) return nullptr;
    for (const char *name : choices)
        for (const ply_property &property : element->properties)
            if (property.name == name && (property.count_type != nullptr) == is_list) return &property;
    return nullptr;
}

double color_scale(const ply_property &property)
{
    return property.type->is_float ? 1 : property.type->size == 2 ? 1 / 65535.0 : 1 / 255.0;
}

std::vector<column> choose_columns(const ply_element *vertices, const ply_element *faces)
{
    std::vector<column> columns;
    const auto add = [&](names choices) {
        if (const ply_property *source = find_property(vertices, choices))
            columns.push_back({*choices.begin(), source, column::per_vertex, 1});
    };
    const auto add_color = [&](names choices) {
        if (const ply_property *source = find_property(vertices, choices))
            columns.push_back({*choices.begin(), source, column::per_vertex, color_scale(*source)});
        else if ((source = find_property(faces, choices)))
            columns.push_back({*choices.begin(), source, column::per_face, color_scale(*source)});
    };
    for (const char *name : {"nx", "ny", "nz"}) add({name});
    add_color({"red", "r", "diffuse_red"});
    add_color({"green", "g", "diffuse_green"});
    add_color({"blue", "b", "diffuse_blue"});
    add_color({"alpha"});
    if (const ply_property *source = find_property(faces, {"texcoord"}, true)) {
        columns.push_back({"u", source, column::per_corner_u, 1});
        columns.push_back({"v", source, column::per_corner_v, 1});
    } else {
        add({"u", "s", "tx", "texture_u"});
        add({"v", "t", "ty", "texture_v"});
    }
    return columns;
}

std::vector<point> positions_of(const ply_element *vertices)
{
    const ply_property *x = find_property(vertices, {"x"}), *y = find_property(vertices, {"y"}),
                       *z = find_property(vertices, {"z"});
    if (!x || !y) refuse(VRC_ERROR_FORMAT, 0, "it has no vertices with x and y");
    std::vector<point> positions(vertices->count);
    for (size_t i = 0; i < positions.size(); i++)
        positions[i] = {x->values[i], y->values[i], z ? z->values[i] : 0};
    return positions;
}

void append_uint(std::string &out, uint32_t value)
{
    for (int shift = 0; shift < 32; shift += 8) out += static_cast<char>(value >> shift);
}

void append_float(std::string &out, double value)
{
    static_assert(std::numeric_limits<float>::is_iec559, "a double that is too large must become infinite");
    const auto narrow = static_cast<float>(value);
    uint32_t bits;
    std::memcpy(&bits, &narrow, sizeof bits);
    append_uint(out, bits);
}

struct ply_writer {
    std::vector<point> positions;
    std::vector<column> columns;
    bool splits_vertices = false; /* Whether each corner gets a vertex of its own. */
    std::string vertex_data{}, face_data{};
    uint32_t vertex_count = 0, face_count = 0;

    /* The byte of padding keeps the data from starting with a line feed, which Assimp would skip. */
    void add_vertex(size_t vertex, size_t face, size_t corner)
    {
        vertex_data += '\0';
        for (const double value : positions[vertex]) append_float(vertex_data, value);
        for (const column &c : columns) {
            size_t at = c.rate == column::per_vertex ? vertex : face, end = c.source->values.size();
            if (c.source->count_type) {
                at = c.source->starts[face] + 2 * corner + (c.rate == column::per_corner_v);
                end = c.source->starts[face + 1];
            }
            append_float(vertex_data, at < end ? c.scale * c.source->values[at] : 0);
        }
        vertex_count++;
    }

    void add_face(const double *indices, size_t size, size_t face)
    {
        if (size == 0) return;
        append_uint(face_data, static_cast<uint32_t>(size));
        for (size_t i = 0; i < size; i++) {
            const double index = indices[i];
            if (!(index >= 0 && index < static_cast<double>(positions.size())) || index != std::floor(index))
                refuse(VRC_ERROR_FORMAT, 0,
                       "face " + std::to_string(face_count) + " uses vertex " + to_text(index) +
                           ", but the file has " + std::to_string(positions.size()) + " vertices");
            append_uint(face_data, splits_vertices ? vertex_count : static_cast<uint32_t>(index));
            if (splits_vertices) add_vertex(static_cast<size_t>(index), face, i);
        }
        face_count++;
    }

    /* An index of -1 starts a new strip. Triangles that repeat a vertex only join strips. */
    void add_strips(const double *indices, size_t size)
    {
        for (size_t i = 0, start = 0; i < size; i++) {
            if (indices[i] == -1) start = i + 1;
            if (i < start + 2) continue;
            const size_t is_odd = (i - start) % 2;
            const double corners[3] = {indices[i - 2 + is_odd], indices[i - 1 - is_odd], indices[i]};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
                add_face(corners, 3, 0);
        }
    }
};

template <typename Visit> void for_each_index_list(const ply_element *element, Visit visit)
{
    if (!element) return;
    const ply_property *list = find_property(element, {"vertex_indices", "vertex_index"}, true);
    if (!list)
        refuse(VRC_ERROR_FORMAT, 0,
               "the element " + quote(element->name) + " has no list \"vertex_indices\"");
    for (size_t i = 0; i < element->count; i++)
        visit(list->values.data() + list->starts[i], list->starts[i + 1] - list->starts[i], i);
}

/* Assimp applies the first material to the whole mesh. */
void add_material(const ply_element *materials, std::string &header, std::string &data)
{
    if (!materials) return;
    if (materials->count > 1) warn("only the first material is used");
    header += "element material 1\n";
    for (const ply_property &property : materials->properties) {
        if (property.count_type) continue;
        header += "property float " + property.name + '\n';
        append_float(data,
                     property.values[0] * (property.name == "specular_power" ? 1 : color_scale(property)));
    }
}
} // namespace

rewritten_file rewrite_ply(const std::string &bytes)
{
    const ply_file file = parse_ply(bytes);
    const ply_element *vertices = find_element(file, "vertex"), *faces = find_element(file, "face"),
                      *strips = find_element(file, "tristrips"), *materials = find_element(file, "material");
    for (const ply_element &e : file.elements)
        if (e.count && &e != vertices && &e != faces && &e != strips && &e != materials)
            warn("the element " + quote(e.name) + " was left out");

    ply_writer w{positions_of(vertices), choose_columns(vertices, faces)};
    const point offset = move_to_origin(w.positions);
    for (const column &c : w.columns) w.splits_vertices |= c.rate != column::per_vertex;
    for (size_t i = 0; !w.splits_vertices && i < w.positions.size(); i++) w.add_vertex(i, 0, 0);
    for_each_index_list(faces,
                        [&](const double *indices, size_t size, size_t i) { w.add_face(indices, size, i); });
    for_each_index_list(strips,
                        [&](const double *indices, size_t size, size_t) { w.add_strips(indices, size); });

    std::string header = "ply\nformat binary_little_endian 1.0\n";
    if (!file.texture.empty()) header += "comment TextureFile " + file.texture + '\n';
    header += "element vertex " + std::to_string(w.vertex_count) +
              "\nproperty uchar padding\nproperty float x\nproperty float y\nproperty float z\n";
    for (const column &c : w.columns) header += std::string("property float ") + c.name + '\n';
    if (w.face_count)
        header +=
            "element face " + std::to_string(w.face_count) + "\nproperty list uint uint vertex_indices\n";
    add_material(materials, header, w.face_data);
    return {header + "end_header\n" + w.vertex_data + w.face_data, offset};
}
