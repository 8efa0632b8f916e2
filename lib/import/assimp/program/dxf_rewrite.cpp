/* Assimp misplaces blocks, and drops nested ones and polygon meshes. It gets only 3DFACE entities. */
#include "channel.hpp"
#include "dxf.hpp"
#include "text.hpp"

#include <algorithm>

namespace
{
struct placed_face {
    size_t corner_count;
    std::string_view layer;
    int color;
};

struct flattener {
    const dxf_drawing &drawing;
    std::map<const dxf_block *, double> triangle_counts{}; /* Negative while a block is being counted. */
    std::vector<placed_face> faces{};
    std::vector<point> corners{};

    const dxf_block &block_of(const dxf_insert &insert) const
    {
        const auto found = drawing.blocks.find(insert.block);
        if (found == drawing.blocks.end())
            refuse(VRC_ERROR_FORMAT, insert.line, "there is no block " + quote(insert.block));
        return found->second;
    }

    double count_triangles(const dxf_block &block, size_t line)
    {
        const auto [entry, is_new] = triangle_counts.emplace(&block, -1);
        if (!is_new && entry->second < 0) refuse(VRC_ERROR_FORMAT, line, "a block contains itself");
        if (!is_new) return entry->second;
        double count = 0;
        for (const dxf_face &face : block.faces) count += static_cast<double>(face.corners.size() - 2);
        for (const dxf_insert &insert : block.inserts)
            count += static_cast<double>(insert.columns) * static_cast<double>(insert.rows) *
                     count_triangles(block_of(insert), insert.line);
        return entry->second = count;
    }

    /* An entity on layer 0 takes the layer of the reference to its block. */
    void place(const dxf_block &block, const dxf_matrix &to_world, std::string_view outer_layer)
    {
        const auto resolve = [&](std::string_view layer) {
            return layer.empty() || layer == "0" ? outer_layer : layer;
        };
        for (const dxf_face &face : block.faces) {
            faces.push_back({face.corners.size(), resolve(face.layer), face.color});
            for (const dxf_vector &corner : face.corners) {
                const dxf_vector p = to_world * corner;
                corners.push_back({p.x, p.y, p.z});
            }
            if (to_world.Determinant() < 0)
                std::reverse(corners.end() - static_cast<ptrdiff_t>(face.corners.size()), corners.end());
        }
        for (const dxf_insert &insert : block.inserts) place_grid(insert, to_world, resolve(insert.layer));
    }

    void place_grid(const dxf_insert &insert, const dxf_matrix &to_world, std::string_view layer)
    {
        const dxf_block &block = block_of(insert);
        if (triangle_counts[&block] == 0) return;
        dxf_matrix cell, scale, base;
        dxf_matrix::Scaling(insert.scale, scale);
        dxf_matrix::Translation(-block.base, base);
        for (size_t row = 0; row < insert.rows; row++) {
            for (size_t column = 0; column < insert.columns; column++) {
                cell.a4 = insert.spacing.x * static_cast<double>(column);
                cell.b4 = insert.spacing.y * static_cast<double>(row);
                place(block, to_world * insert.grid_to_parent * cell * scale * base, layer);
            }
        }
    }
};

/* Assimp's palette agrees with AutoCAD's only for red. These are its entries for AutoCAD's first nine
 * colours, with blue for cyan, which it lacks. Entry 0 is grey. */
int palette_entry(int color)
{
    constexpr int entries[] = {0, 1, 10, 2, 5, 3, 7, 14, 0, 12};
    return color > 0 && color < 10 ? entries[color] : 0;
}

void append_group(std::string &out, size_t code, std::string_view value)
{
    out.append(std::to_string(code)).append("\n").append(value).append("\n");
}
} // namespace

rewritten_file rewrite_dxf(const std::string &text, uint64_t max_triangles)
{
    const dxf_drawing drawing = parse_dxf(text);
    flattener f{drawing};
    const double triangle_count = f.count_triangles(drawing.model_space, 0);
    if (triangle_count > static_cast<double>(max_triangles))
        refuse(VRC_ERROR_LIMIT, 0,
               "it has more triangles than the limit of " + std::to_string(max_triangles));

    std::map<size_t, std::string> omitted;
    for (const auto &used : f.triangle_counts)
        for (const auto &[what, line] : used.first->omitted) omitted[line] = "the " + what + " are not read";
    if (triangle_count == 0 && !omitted.empty())
        refuse(VRC_ERROR_UNSUPPORTED, omitted.begin()->first,
               omitted.begin()->second + "; export polyface meshes");
    if (triangle_count == 0) refuse(VRC_ERROR_FORMAT, 0, "the drawing has no faces");
    for (const auto &[line, message] : omitted) warn("line " + std::to_string(line) + ": " + message);

    f.corners.reserve(static_cast<size_t>(triangle_count) * 3); /* Meets the memory limit before any work. */
    f.place(drawing.model_space, {}, "0");
    const point offset = move_to_origin(f.corners);
    rewritten_file out{"0\nSECTION\n2\nENTITIES\n", {offset[0], offset[2], 0 - offset[1]}, drawing.unit};
    const point *corner = f.corners.data();
    for (const placed_face &face : f.faces) {
        append_group(out.bytes, 0, "3DFACE");
        append_group(out.bytes, 8, face.layer);
        append_group(out.bytes, 62, std::to_string(palette_entry(face.color)));
        for (size_t i = 0; i < face.corner_count; i++, corner++)
            for (size_t axis = 0; axis < 3; axis++)
                append_group(out.bytes, 10 * (axis + 1) + i, to_text((*corner)[axis]));
    }
    out.bytes += "0\nENDSEC\n0\nEOF\n";
    return out;
}
