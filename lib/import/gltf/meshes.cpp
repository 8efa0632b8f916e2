/* Primitives: their topology, attributes, morph targets and skinning. */
#include "import/gltf/asset.h"

#include <algorithm>
#include <cmath>
#include <new>

extern "C" {
#include "model/polygon_mesh.h"
}

namespace vrc::gltf
{
namespace
{

/* list_reset for C++, which does not convert from void *. */
template <typename List> void resize(loader *l, List &list, size_t size)
{
    list.items = static_cast<decltype(list.items)>(
        vrc_loader_grow(l, list.items, 0, &list.capacity, size, sizeof *list.items));
    require(loader_ok(l));
    list.count = size;
}

template <typename List> float *floats_of(List &list) { return reinterpret_cast<float *>(list.items); }

struct primitive_reader {
    asset &a;
    polygon_mesh &m;
    const tinygltf::Primitive &primitive;
    const pose &posed;
    draco_primitive draco = {};
    size_t source_count = 0;      /* Of the file's vertices. */
    std::vector<uint32_t> used{}; /* The file's index for each of our vertices. Empty if they are the same. */

    size_t source_of(size_t vertex) const { return used.empty() ? vertex : used[vertex]; }

    const accessor &checked(const accessor &array, const std::string &name) const
    {
        if (source_count && array.count < source_count)
            fail(VRC_ERROR_FORMAT, "%s of mesh \"%.48s\" has %zu elements for %zu vertices", name.c_str(),
                 m.name, array.count, source_count);
        count_reads(a, m.positions.count);
        return array;
    }

    /* NULL if the primitive lacks the attribute. */
    const accessor *attribute(const std::string &name, int min_components, int max_components) const
    {
        const auto decoded = draco.attributes.find(name);
        if (decoded != draco.attributes.end()) {
            if (decoded->second.components < min_components || decoded->second.components > max_components)
                fail(VRC_ERROR_FORMAT, "the Draco data has the wrong type for %s", name.c_str());
            return &checked(decoded->second, name);
        }
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return nullptr;
        return &checked(get_accessor(a, found->second, name.c_str(), min_components, max_components), name);
    }

    /* Fills a list with an attribute and its morph targets. A missing fourth component is 1. */
    template <typename List> bool read_attribute(const std::string &name, List &list, int min_components)
    {
        constexpr size_t width = sizeof *list.items / sizeof(float);
        const accessor *base = attribute(name, min_components, width);
        if (!base) return false;
        resize(a.l, list, m.positions.count);
        float *out = floats_of(list);
        if (base->components != width) std::fill_n(out, width * list.count, 1.0f);
        for (size_t v = 0; v < list.count; v++) base->read(source_of(v), out + width * v);

        const std::vector<double> &weights = *posed.morph_weights;
        count_reads(a, primitive.targets.size());
        for (size_t t = 0; t < primitive.targets.size() && t < weights.size(); t++) {
            const auto found = primitive.targets[t].find(name);
            if (weights[t] == 0 || found == primitive.targets[t].end()) continue;
            const accessor &target =
                checked(get_accessor(a, found->second, "a morph target", min_components, width), name);
            for (size_t v = 0; v < list.count; v++) {
                float offset[width] = {};
                target.read(source_of(v), offset);
                for (size_t i = 0; i < width; i++)
                    out[width * v + i] += static_cast<float>(weights[t] * offset[i]);
            }
        }
        return true;
    }

    /* The same for an attribute without which the geometry is still right. */
    template <typename List> bool read_optional(const std::string &name, List &list, int min_components)
    {
        try {
            return read_attribute(name, list, min_components);
        } catch (const failure &f) {
            if (f.status != VRC_ERROR_FORMAT) throw;
            vrc_loader_warn(a.l, NO_LOCATION, "%s of mesh \"%.48s\" was left out: %s", name.c_str(), m.name,
                            f.message.c_str());
            list.count = 0;
            return false;
        }
    }

    const accessor *indices() const
    {
        if (draco.indices.data) return &draco.indices;
        if (!primitive.extras.IsInt()) return nullptr; /* See schema::primitive. */
        const accessor &array = get_accessor(a, primitive.extras.GetNumberAsInt(), "indices", 1, 1);
        if (!array.holds_unsigned_integers())
            fail(VRC_ERROR_FORMAT, "the indices of mesh \"%.48s\" are not unsigned integers", m.name);
        return &array;
    }

    /* Fills polygon_mesh::corners with three vertices for each triangle, or one for each point. */
    void read_corners(int mode)
    {
        const accessor *array = indices();
        const size_t count = array ? array->count : source_count;
        const bool is_strip = mode == TINYGLTF_MODE_TRIANGLE_STRIP,
                   is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        const size_t corners = mode == TINYGLTF_MODE_POINTS ? count
                               : is_strip || is_fan         ? 3 * (std::max<size_t>(count, 2) - 2)
                                                            : count - count % 3;
        if (corners < count && !(corners && (is_strip || is_fan)))
            vrc_loader_warn(a.l, NO_LOCATION,
                            "mesh \"%.48s\" ends in an incomplete triangle, which was left out", m.name);
        if (corners / 3 > a.l->desc.max_triangles || corners > UINT32_MAX)
            fail(VRC_ERROR_LIMIT, "it has more triangles than the limit of %u", a.l->desc.max_triangles);
        count_reads(a, corners);
        resize(a.l, m.corners, corners);
        for (size_t c = 0; c < corners; c++) {
            const size_t triangle = c / 3, corner = c % 3;
            size_t i = c;
            if (is_strip) i = triangle + (triangle % 2 && corner ? 3 - corner : corner);
            if (is_fan) i = corner == 2 ? 0 : triangle + corner + 1;
            const size_t vertex = array ? array->read_integer(i) : i;
            if (vertex >= source_count)
                fail(VRC_ERROR_FORMAT, "mesh \"%.48s\" uses vertex %zu, and has only %zu", m.name, vertex,
                     source_count);
            m.corners.items[c] = static_cast<uint32_t>(vertex);
        }
    }

    /* Many primitives may each use a few vertices of one large accessor. */
    void drop_unused_vertices()
    {
        uint32_t *first = m.corners.items, *last = first + m.corners.count;
        used.assign(first, last);
        std::sort(used.begin(), used.end());
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (uint32_t *corner = first; corner < last; corner++)
            *corner =
                static_cast<uint32_t>(std::lower_bound(used.begin(), used.end(), *corner) - used.begin());
    }

    void read_texcoords(const vertex_use &mapping)
    {
        if (!read_optional("TEXCOORD_" + std::to_string(mapping.set), m.texcoords, 2)) return;
        for (texcoord *t = m.texcoords.items; t < m.texcoords.items + m.texcoords.count; t++) {
            const double u = t->uv[0], v = t->uv[1];
            *t = {{static_cast<float>(mapping.u[0] * u + mapping.u[1] * v + mapping.u[2]),
                   static_cast<float>(mapping.v[0] * u + mapping.v[1] * v + mapping.v[2])}};
        }
    }

    void read_colors(bool is_opaque)
    {
        if (!read_optional("COLOR_0", m.colors, 3)) return;
        for (color *c = m.colors.items; c < m.colors.items + m.colors.count; c++) {
            for (int i = 0; i < 3; i++) c->rgba[i] = srgb_from_linear(c->rgba[i]);
            if (is_opaque) c->rgba[3] = 1;
        }
    }

    using influences = std::vector<std::pair<const accessor *, const accessor *>>;

    /* The weighted mean of a vertex's joints. A vertex without weights stays where it is. */
    vrc_mat4 skin_matrix(const influences &sets, size_t vertex) const
    {
        double sum[16] = {}, total = 0;
        for (const auto &[joints, weights] : sets) {
            float weight[4];
            weights->read(vertex, weight);
            for (int i = 0; i < 4; i++) {
                if (weight[i] == 0) continue;
                const vrc_mat4 &joint =
                    at(posed.joints, static_cast<int>(joints->read_integer(vertex, i)), "joint");
                for (int k = 0; k < 16; k++) sum[k] += static_cast<double>(weight[i]) * joint.m[k];
                total += weight[i];
            }
        }
        vrc_mat4 matrix = vrc_mat4_identity();
        for (int k = 0; k < 16 && total != 0; k++) matrix.m[k] = static_cast<float>(sum[k] / total);
        return matrix;
    }

    void apply_skin(bool has_triangles)
    {
        influences sets;
        while (const accessor *joints = attribute("JOINTS_" + std::to_string(sets.size()), 4, 4)) {
            const accessor *weights = attribute("WEIGHTS_" + std::to_string(sets.size()), 4, 4);
            if (!weights || !joints->holds_unsigned_integers())
                fail(VRC_ERROR_FORMAT, "the joints of mesh \"%.48s\" have no weights or are not integers",
                     m.name);
            sets.emplace_back(joints, weights);
        }
        size_t mirrored = 0;
        for (size_t v = 0; v < m.positions.count; v++) {
            const vrc_mat4 matrix = skin_matrix(sets, source_of(v));
            m.positions.items[v] = vrc_mat4_transform_point(&matrix, m.positions.items[v]);
            if (m.normals.count) m.normals.items[v] = vrc_mat4_transform_normal(&matrix, m.normals.items[v]);
            mirrored += vrc_mat4_determinant(&matrix) < 0;
        }
        if (has_triangles && 2 * mirrored > m.positions.count)
            vrc_reverse_winding(m.corners.items, m.corners.items, m.corners.count / 3);
    }

    void check_positions() const
    {
        const float *values = floats_of(m.positions);
        if (!std::all_of(values, values + 3 * m.positions.count, [](float x) { return std::isfinite(x); }))
            require(vrc_polygon_mesh_repair_positions(&m, a.l, NO_LOCATION));
    }

    void add(mesh_builder &builder)
    {
        graph *g = a.im->graph;
        const tinygltf::Value &compressed = member(primitive.extensions, "KHR_draco_mesh_compression");
        if (compressed.IsObject()) draco = decode_draco(a, primitive, compressed);
        const int mode = draco.indices.data ? TINYGLTF_MODE_TRIANGLES : primitive.mode;
        const bool has_triangles = mode != TINYGLTF_MODE_POINTS;
        const accessor *positions = attribute("POSITION", 3, 3);
        if (!positions)
            return vrc_loader_warn(a.l, NO_LOCATION, "mesh \"%.48s\" has no POSITION, and was left out",
                                   m.name);
        source_count = positions->count;
        read_corners(mode);
        if (!m.corners.count) return;
        if (m.corners.count < source_count || (!has_triangles && indices())) drop_unused_vertices();
        m.positions.count = used.empty() ? source_count : used.size();
        read_attribute("POSITION", m.positions, 3);

        m.first_slot = static_cast<uint32_t>(primitive.material);
        m.slot_count = m.first_slot < builder.materials.size();
        if (primitive.material >= 0 && !m.slot_count)
            vrc_loader_warn(a.l, NO_LOCATION, "mesh \"%.48s\" uses material %d, which the file lacks", m.name,
                            primitive.material);
        read_colors(!m.slot_count || !builder.materials[m.first_slot].uses_alpha);
        if (has_triangles) {
            read_optional("NORMAL", m.normals, 3);
            read_texcoords(m.slot_count ? builder.materials[m.first_slot] : vertex_use());
        }
        if (!posed.joints.empty()) apply_skin(has_triangles);
        check_positions();
        if (!has_triangles) return require(vrc_polygon_mesh_finish_points(&m, g) != GRAPH_NONE);

        resize(a.l, m.face_sizes, m.corners.count / 3);
        std::fill_n(m.face_sizes.items, m.face_sizes.count, 3);
        require(m.normals.count || vrc_polygon_mesh_add_creased_normals(&m, a.l));
        require(vrc_polygon_mesh_finish(&m, g) != GRAPH_NONE);
    }
};

} // namespace

mesh_builder begin_meshes(asset &a)
{
    polygon_mesh *polygons = new (allocate<polygon_mesh>(a, 1)) polygon_mesh();
    polygons->mirror_flips_winding = true;
    return {add_materials(a), polygons, false};
}

mesh_range add_mesh(asset &a, mesh_builder &builder, int index, const pose &pose)
{
    const tinygltf::Mesh &mesh = at(a.model.meshes, index, "mesh");
    const std::string name = mesh.name.empty() ? "meshes[" + std::to_string(index) + "]" : mesh.name;
    const auto &added = a.im->graph->meshes;
    const size_t first = added.count;
    for (size_t i = 0; i < mesh.primitives.size(); i++) {
        const tinygltf::Primitive &primitive = mesh.primitives[i];
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            fail(VRC_ERROR_FORMAT, "mesh \"%.48s\" has the unknown mode %d", name.c_str(), primitive.mode);
        const char *part_name =
            copy_to_model(a, mesh.primitives.size() > 1 ? name + "-" + std::to_string(i) : name);
        require(loader_ok(a.l));
        if (primitive.mode != TINYGLTF_MODE_POINTS && primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            builder.has_skipped_lines = true;
            continue;
        }
        vrc_polygon_mesh_begin(builder.polygons, part_name, NO_LOCATION);
        primitive_reader{a, *builder.polygons, primitive, pose}.add(builder);
    }
    return {static_cast<uint32_t>(first), static_cast<uint32_t>(added.count)};
}

} // namespace vrc::gltf
