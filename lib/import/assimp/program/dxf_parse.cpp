/* The numbers here are the group codes of Autodesk's DXF Reference. */
#include "channel.hpp"
#include "dxf.hpp"
#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace
{
struct group {
    int code;
    std::string_view value;
    size_t line;

    double number() const
    {
        const std::optional<double> result = to_number(value);
        if (!result || !std::isfinite(*result))
            refuse(VRC_ERROR_FORMAT, line, quote(value) + " is not a number");
        return *result;
    }

    int integer() const { return static_cast<int>(std::clamp(number(), -1e9, 1e9)); }
};

/* A group with code 0, and the groups up to the next such one. */
struct entity {
    std::string type; /* In lower case. */
    size_t line;
    std::vector<group> groups;

    const group *find(int code) const
    {
        for (const group &g : groups)
            if (g.code == code) return &g;
        return nullptr;
    }

    std::string_view text(int code) const { return find(code) ? find(code)->value : ""; }
    int integer(int code) const { return find(code) ? find(code)->integer() : 0; }
    double number(int code, double fallback = 0) const
    {
        return find(code) ? find(code)->number() : fallback;
    }
    dxf_vector vector(int code) const { return {number(code), number(code + 10), number(code + 20)}; }

    [[noreturn]] void fail(const std::string &message) const { refuse(VRC_ERROR_FORMAT, line, message); }
};

group read_group(text_reader &in)
{
    const std::string_view word = in.read_word();
    if (word.empty()) refuse(VRC_ERROR_FORMAT, in.line, "the file ends within a section");
    const size_t line = in.line;
    if (!to_number(word) || !in.read_line().empty())
        refuse(VRC_ERROR_FORMAT, line, "the line is not a group code");
    return {group{0, word, line}.integer(), in.read_line(), line + 1};
}

entity read_entity(text_reader &in)
{
    group first = read_group(in);
    while (first.code != 0) first = read_group(in);
    entity e{lower_case(first.value), first.line, {}};
    for (text_reader next = in; e.type != "eof" && !text_reader(next).read_word().empty(); in = next) {
        const group g = read_group(next);
        if (g.code == 0) break;
        e.groups.push_back(g);
    }
    return e;
}

/* From an entity's object coordinate system to its block, by the arbitrary axis algorithm. */
dxf_matrix object_to_block(const entity &e)
{
    dxf_vector z(e.number(210), e.number(220), e.number(230, 1));
    if (z.SquareLength() == 0) return {};
    z /= z.Length();
    const bool is_near_z = std::abs(z.x) < 1.0 / 64 && std::abs(z.y) < 1.0 / 64;
    const dxf_vector x = ((is_near_z ? dxf_vector(0, 1, 0) : dxf_vector(0, 0, 1)) ^ z).Normalize(), y = z ^ x;
    return {x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1};
}

void add_face(dxf_block &block, const entity &e, std::vector<dxf_vector> corners, int color)
{
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    if (corners.size() >= 3) block.faces.push_back({std::move(corners), e.text(8), color});
}

/* A SOLID or a TRACE lists its corners in a zigzag. */
void add_quad(dxf_block &block, const entity &e)
{
    std::vector<dxf_vector> corners;
    for (int code = 10; code < 14; code++) corners.push_back(e.vector(code < 13 || e.find(13) ? code : 12));
    if (e.type != "3dface") {
        std::swap(corners[2], corners[3]);
        for (dxf_vector &corner : corners) corner *= object_to_block(e);
    }
    add_face(block, e, corners, e.integer(62));
}

/* A negative index only hides the edge that starts there. */
void add_polyface(dxf_block &block, const entity &e, const std::vector<entity> &vertices)
{
    std::vector<dxf_vector> positions;
    for (const entity &vertex : vertices)
        if (!vertex.find(71)) positions.push_back(vertex.vector(10));
    for (const entity &face : vertices) {
        std::vector<dxf_vector> corners;
        for (int code = 71; code <= 74; code++) {
            const auto index = static_cast<size_t>(std::abs(face.integer(code)));
            if (index > positions.size()) face.fail("the face uses a vertex that its mesh lacks");
            if (index) corners.push_back(positions[index - 1]);
        }
        add_face(block, e, corners, (face.find(62) ? face : e).integer(62));
    }
}

void add_grid(dxf_block &block, const entity &e, const std::vector<entity> &vertices)
{
    constexpr int closed_in_m = 1, smoothed = 4, closed_in_n = 32, control_point = 16;
    const int flags = e.integer(70);
    const bool is_smoothed = flags & smoothed;
    std::vector<dxf_vector> positions;
    for (const entity &vertex : vertices)
        if (!is_smoothed || !(vertex.integer(70) & control_point)) positions.push_back(vertex.vector(10));
    const auto m = static_cast<size_t>(std::max(e.integer(is_smoothed ? 73 : 71), 1)),
               n = static_cast<size_t>(std::max(e.integer(is_smoothed ? 74 : 72), 1));
    if (positions.size() != m * n) e.fail("the polygon mesh does not have M times N vertices");
    const auto at = [&](size_t i, size_t j) { return positions[i % m * n + j % n]; };
    for (size_t i = 0; i < m - !(flags & closed_in_m); i++)
        for (size_t j = 0; j < n - !(flags & closed_in_n); j++)
            add_face(block, e, {at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)}, e.integer(62));
}

void add_polyline(dxf_block &block, const entity &e, text_reader &in)
{
    constexpr int polygon_mesh = 16, polyface_mesh = 64;
    std::vector<entity> vertices;
    for (text_reader next = in;; in = next) {
        entity vertex = read_entity(next);
        if (vertex.type != "vertex") break;
        vertices.push_back(std::move(vertex));
    }
    if (e.integer(70) & polyface_mesh)
        add_polyface(block, e, vertices);
    else if (e.integer(70) & polygon_mesh)
        add_grid(block, e, vertices);
}

void add_insert(dxf_block &block, const entity &e)
{
    dxf_matrix translation, rotation;
    dxf_matrix::Translation(e.vector(10), translation);
    dxf_matrix::RotationZ(e.number(50) * AI_MATH_PI / 180, rotation);
    block.inserts.push_back({lower_case(e.text(2)), e.line, object_to_block(e) * translation * rotation,
                             dxf_vector(e.number(41, 1), e.number(42, 1), e.number(43, 1)),
                             dxf_vector(e.number(44), e.number(45), 0),
                             static_cast<size_t>(std::max(e.integer(70), 1)),
                             static_cast<size_t>(std::max(e.integer(71), 1)), e.text(8)});
}

void add_entity(dxf_block &block, const entity &e, text_reader &in)
{
    static const std::set<std::string> other_surfaces = {"3dsolid",         "body",
                                                         "region",          "mesh",
                                                         "surface",         "planesurface",
                                                         "sweptsurface",    "nurbsurface",
                                                         "loftedsurface",   "extrudedsurface",
                                                         "revolvedsurface", "acad_proxy_entity"};
    const bool is_in_paper_space = e.integer(67) == 1;
    if (is_in_paper_space) return;
    if (e.type == "3dface" || e.type == "solid" || e.type == "trace") add_quad(block, e);
    if (e.type == "polyline") add_polyline(block, e, in);
    if (e.type == "insert") add_insert(block, e);
    if (other_surfaces.count(e.type))
        block.omitted.emplace("entities of type " + quote(e.type), e.line);
    else if (e.number(39) != 0)
        block.omitted.emplace("walls that thickness gives to entities of type " + quote(e.type), e.line);
}

/* The header's variables are groups of its SECTION entity. The table is the DXF reference's for $INSUNITS. */
double unit_of(const entity &header)
{
    constexpr double metres[] = {0,
                                 0.0254,
                                 0.3048,
                                 1609.344,
                                 1e-3,
                                 1e-2,
                                 1,
                                 1e3,
                                 2.54e-8,
                                 2.54e-5,
                                 0.9144,
                                 1e-10,
                                 1e-9,
                                 1e-6,
                                 0.1,
                                 10,
                                 100,
                                 1e9,
                                 1.495978707e11,
                                 9.4607304725808e15,
                                 3.0856775814914e16,
                                 1200.0 / 3937};
    for (size_t i = 0; i + 1 < header.groups.size(); i++) {
        if (header.groups[i].code != 9 || lower_case(trim(header.groups[i].value)) != "$insunits") continue;
        const size_t code = static_cast<size_t>(header.groups[i + 1].integer());
        return code < std::size(metres) ? metres[code] : 0;
    }
    return 0;
}

void read_section(text_reader &in, const std::string &name, dxf_drawing &drawing)
{
    constexpr int external_reference = 4;
    dxf_block *block = name == "entities" ? &drawing.model_space : nullptr;
    for (entity e; (e = read_entity(in)).type != "endsec" && e.type != "eof";) {
        if (name == "blocks" && e.type == "block") {
            block = &(drawing.blocks[lower_case(e.text(2))] = dxf_block{e.vector(10), {}, {}, {}});
            if (e.integer(70) & external_reference)
                block->omitted.emplace("contents of the external drawing " + quote(e.text(1)), e.line);
        } else if (block) {
            add_entity(*block, e, in);
        }
    }
}
} // namespace

dxf_drawing parse_dxf(std::string_view text)
{
    if (starts_with(text, "AutoCAD Binary DXF"))
        refuse(VRC_ERROR_UNSUPPORTED, 0, "binary DXF is not read; save it as ASCII DXF");
    dxf_drawing drawing;
    for (text_reader in{text}; !text_reader(in).read_word().empty();) {
        const entity e = read_entity(in);
        if (e.type == "eof") break;
        if (e.type == "section" && lower_case(e.text(2)) == "header") drawing.unit = unit_of(e);
        if (e.type == "section") read_section(in, lower_case(e.text(2)), drawing);
    }
    return drawing;
}
