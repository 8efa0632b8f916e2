/* The reader's entry point, and the scene: nodes, instances and skins. */
#include "import/gltf/asset.h"
#include "import/origin.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdarg>
#include <optional>
#include <utility>

namespace vrc::gltf
{
namespace
{

void copy_numbers(const std::vector<double> &from, float *out)
{
    for (const double value : from) *out++ = static_cast<float>(value);
}

/* A translation, a rotation and a scale, in the order of their components in the file. */
struct placement {
    float t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};

    vrc_mat4 matrix() const
    {
        return vrc_mat4_compose({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]});
    }
};

vrc_mat4 local_transform(const tinygltf::Node &node)
{
    placement p;
    copy_numbers(node.translation, p.t);
    copy_numbers(node.rotation, p.r);
    copy_numbers(node.scale, p.s);
    vrc_mat4 matrix = p.matrix();
    copy_numbers(node.matrix, matrix.m);
    return matrix;
}

using point = std::array<double, 3>;

/* The three numbers of a node's translation, which a matrix holds in its last column. */
double *translation_of(tinygltf::Node &node)
{
    if (!node.matrix.empty()) return &node.matrix[12];
    node.translation.resize(3);
    return node.translation.data();
}

/* Adds a direction, as a matrix transforms it, to a point. */
void add_transformed(double *to, const vrc_mat4 &m, const double *direction)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) to[row] += m.m[4 * column + row] * direction[column];
}

/* Converters from IFC start a node's name with its type, as in "IfcDoor_Entrance" or "IfcWall/Outer". */
bytes ifc_type_of(bytes name)
{
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (name.size() < 4 || name.substr(0, 3) != "Ifc" || !is_upper(name[3])) return {};
    size_t length = 4;
    while (length < name.size() && (is_upper(name[length]) || (name[length] >= 'a' && name[length] <= 'z')))
        length++;
    return name.substr(0, length);
}

struct scene_reader {
    asset &a;
    graph *g;
    mesh_builder builder;
    std::vector<std::optional<mesh_range>> shared_meshes{
        a.model.meshes.size()};                               /* Those that no node deforms. */
    std::vector<std::optional<vrc_mat4>> global_transforms{}; /* Only for a file with skins. */
    bool has_placed_mesh = false;

    uint32_t add_frame(const char *name, const char *type, const vrc_mat4 &transform)
    {
        const uint32_t index = vrc_graph_add_node(g, name, NO_LOCATION);
        require(index != GRAPH_NONE);
        graph_node &frame = g->nodes.items[index];
        frame.type = type;
        frame.is_broken =
            !std::all_of(transform.m, transform.m + 16, [](float x) { return std::isfinite(x); });
        if (!frame.is_broken) frame.transform = transform;
        return index;
    }

    void link(uint32_t parent, edge_kind kind, uint32_t target) const
    {
        require(vrc_graph_add_edge(g, parent, kind, target) != GRAPH_NONE);
    }

    void link(uint32_t parent, mesh_range meshes) const
    {
        for (uint32_t mesh = meshes.first; mesh < meshes.end; mesh++) link(parent, EDGE_TO_MESH, mesh);
    }

    std::vector<int> parentless_nodes() const
    {
        std::vector<char> has_parent(a.model.nodes.size());
        for (const tinygltf::Node &node : a.model.nodes)
            for (const int child : node.children) at(has_parent, child, "node") = 1;
        std::vector<int> nodes;
        for (size_t i = 0; i < has_parent.size(); i++)
            if (!has_parent[i]) nodes.push_back(static_cast<int>(i));
        return nodes;
    }

    /* Calls `visit` once for each node in and below `roots`, with the parent that reaches it first or -1. */
    template <typename Visit> void for_each_node(const std::vector<int> &roots, Visit visit) const
    {
        std::vector<char> is_visited(a.model.nodes.size());
        std::vector<std::pair<int, int>> queue;
        queue.reserve(roots.size());
        for (const int root : roots) queue.emplace_back(root, -1);
        for (size_t next = 0; next < queue.size(); next++) {
            const auto [index, parent] = queue[next];
            if (std::exchange(at(is_visited, index, "node"), 1)) continue;
            const tinygltf::Node &node = a.model.nodes[static_cast<size_t>(index)];
            visit(index, node, parent);
            for (const int child : node.children) queue.emplace_back(child, index);
        }
    }

    void compute_global_transforms()
    {
        global_transforms.resize(a.model.nodes.size());
        for_each_node(parentless_nodes(), [&](int index, const tinygltf::Node &node, int parent) {
            const vrc_mat4 local = local_transform(node);
            at(global_transforms, index, "node") =
                parent < 0 ? local : vrc_mat4_multiply(&global_transform(parent), &local);
        });
    }

    const vrc_mat4 &global_transform(int index) const
    {
        const std::optional<vrc_mat4> &transform = at(global_transforms, index, "node");
        if (!transform) fail(VRC_ERROR_FORMAT, "node %d is in or below a node that contains itself", index);
        return *transform;
    }

    std::vector<vrc_mat4> joint_matrices(const tinygltf::Skin &skin, const vrc_mat4 &to_node) const
    {
        const int index = skin.inverseBindMatrices;
        const accessor *binds =
            index < 0 ? nullptr : &get_accessor(a, index, "inverse bind matrices", 16, 16);
        if (binds && binds->count < skin.joints.size())
            fail(VRC_ERROR_FORMAT, "accessor %d has fewer matrices than its skin has joints", index);
        count_reads(a, 16 * skin.joints.size());
        std::vector<vrc_mat4> matrices(skin.joints.size(), vrc_mat4_identity());
        for (size_t i = 0; i < matrices.size(); i++) {
            if (binds) binds->read(i, matrices[i].m);
            const vrc_mat4 to_scene = vrc_mat4_multiply(&global_transform(skin.joints[i]), &matrices[i]);
            matrices[i] = vrc_mat4_multiply(&to_node, &to_scene);
        }
        return matrices;
    }

    /* EXT_mesh_gpu_instancing. Each instance is a frame with its node's name. */
    void add_instances(uint32_t frame, mesh_range meshes, const tinygltf::Value &attributes)
    {
        std::optional<size_t> count;
        const auto attribute = [&](const char *name, int components) -> const accessor * {
            if (index_in(attributes, name) < 0) return nullptr;
            const accessor &array = get_accessor(a, index_in(attributes, name), name, components, components);
            if (count && *count != array.count)
                fail(VRC_ERROR_FORMAT, "the attributes of instances differ in count");
            count = array.count;
            return &array;
        };
        const accessor *t = attribute("TRANSLATION", 3), *r = attribute("ROTATION", 4),
                       *s = attribute("SCALE", 3);
        const graph_node owner = g->nodes.items[frame];
        for (size_t i = 0; i < count.value_or(1); i++) {
            placement p;
            if (t) t->read(i, p.t);
            if (r) r->read(i, p.r);
            if (s) s->read(i, p.s);
            const uint32_t instance = add_frame(owner.name, owner.type, p.matrix());
            link(frame, EDGE_TO_NODE, instance);
            link(instance, meshes);
        }
    }

    /* Joints alone place a skinned mesh, so its node's transform is undone. Where that transform has no
     * inverse, the mesh goes in no frame. */
    void place_mesh(int index, const tinygltf::Node &node, uint32_t frame)
    {
        const tinygltf::Mesh &mesh = at(a.model.meshes, node.mesh, "mesh");
        pose p = {node.weights.empty() ? &mesh.weights : &node.weights, {}};
        if (node.skin >= 0) {
            const tinygltf::Skin &skin = at(a.model.skins, node.skin, "skin");
            vrc_mat4 to_node;
            if (!vrc_mat4_inverse(&global_transform(index), &to_node))
                to_node = vrc_mat4_identity(), frame = GRAPH_ROOT;
            p.joints = joint_matrices(skin, to_node);
        }
        std::optional<mesh_range> own;
        auto &meshes = node.weights.empty() && p.joints.empty() ? at(shared_meshes, node.mesh, "mesh") : own;
        if (!meshes) meshes = add_mesh(a, builder, node.mesh, p);
        const tinygltf::Value &instances =
            member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        if (instances.IsObject())
            add_instances(frame, *meshes, instances);
        else
            link(frame, *meshes);
        has_placed_mesh = true;
    }

    /* Where nodes place all meshes far away, the offset is taken from the first node on the way to each mesh
     * that is nearer to the offset than to the origin. The file's translations are still doubles here. */
    void move_to_origin(const std::vector<int> &roots) const
    {
        struct place {
            vrc_mat4 axes = vrc_mat4_identity();
            point origin = {};
            bool is_moved = false;
        };
        std::vector<place> places(a.model.nodes.size() + 1); /* By frame, so the root is first. */
        const auto place_of = [&](int node) -> place & { return places[node < 0 ? 0 : frame_of(node)]; };
        point low = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}, offset;
        for_each_node(roots, [&](int index, const tinygltf::Node &node, int parent) {
            const vrc_mat4 local = local_transform(node);
            place &own = place_of(index) = place_of(parent);
            add_transformed(own.origin.data(), own.axes, translation_of(at(a.model.nodes, index, "node")));
            own.axes = vrc_mat4_multiply(&own.axes, &local);
            std::fill_n(own.axes.m + 12, 3, 0.0f);
            if (node.mesh >= 0) extend_box(low.data(), high.data(), own.origin.data());
        });
        if (!is_distant(low.data(), high.data(), offset.data())) return;
        for_each_node(roots, [&](int index, const tinygltf::Node &, int parent) {
            place &own = place_of(index);
            double beyond_half_way = 0;
            for (size_t i = 0; i < 3; i++) beyond_half_way += (own.origin[i] - offset[i] / 2) * offset[i];
            own.is_moved = place_of(parent).is_moved || beyond_half_way > 0;
            if (!own.is_moved || place_of(parent).is_moved) return;
            vrc_mat4 to_parent;
            if (!vrc_mat4_inverse(&place_of(parent).axes, &to_parent))
                fail(VRC_ERROR_FORMAT, "node %d is far from the origin, below a node of no volume", index);
            point from_parent = {};
            for (size_t i = 0; i < 3; i++)
                from_parent[i] = own.origin[i] - offset[i] - place_of(parent).origin[i];
            double *translation = translation_of(at(a.model.nodes, index, "node"));
            std::fill_n(translation, 3, 0);
            add_transformed(translation, to_parent, from_parent.data());
        });
        std::copy(offset.begin(), offset.end(), a.l->model->offset);
    }

    /* Node i is the graph's node i + 1. */
    uint32_t frame_of(int node) const
    {
        at(a.model.nodes, node, "node");
        return static_cast<uint32_t>(node) + 1;
    }

    void read()
    {
        const tinygltf::Model &model = a.model;
        const int scene = std::max(model.defaultScene, 0);
        const std::vector<int> roots =
            model.scenes.empty() ? parentless_nodes() : at(model.scenes, scene, "scene").nodes;
        if (model.skins.empty()) move_to_origin(roots);
        for (size_t i = 0; i < model.nodes.size(); i++) {
            const std::string &name = model.nodes[i].name;
            add_frame(copy_to_model(a, name.empty() ? "nodes[" + std::to_string(i) + "]" : name),
                      copy_to_model(a, ifc_type_of(name)), local_transform(model.nodes[i]));
        }
        if (!model.skins.empty()) compute_global_transforms();

        uint32_t top = GRAPH_ROOT;
        if (roots.size() > 1)
            link(GRAPH_ROOT, EDGE_TO_NODE, top = add_frame("ROOT", "", vrc_mat4_identity()));
        for (const int root : roots) link(top, EDGE_TO_NODE, frame_of(root));
        for_each_node(roots, [&](int index, const tinygltf::Node &node, int) {
            if (node.mesh >= 0) place_mesh(index, node, frame_of(index));
            for (const int child : node.children) link(frame_of(index), EDGE_TO_NODE, frame_of(child));
        });

        if (!has_placed_mesh && !model.meshes.empty())
            fail(VRC_ERROR_FORMAT, "its scene places none of its meshes");
        if (model.scenes.size() > 1)
            vrc_loader_warn(a.l, NO_LOCATION, "it has %zu scenes, and only scene %d was read",
                            model.scenes.size(), scene);
        if (builder.has_skipped_lines) vrc_loader_warn(a.l, NO_LOCATION, "its lines were left out");
    }
};

} // namespace

void fail(vrc_status status, const char *format, ...)
{
    char message[sizeof(vrc_error::message)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    throw failure{status, message};
}

} // namespace vrc::gltf

bool vrc_read_gltf(importer *im)
{
    using namespace vrc::gltf;
    loader *l = im->loader;
    try {
        asset a = {};
        a.im = im;
        a.l = l;
        if (!read_document(a)) return vrc_read_with_assimp(im);
        check_buffer_paths(a);
        scene_reader{a, im->graph, begin_meshes(a)}.read();
    } catch (const failure &f) {
        vrc_loader_stop(l, f.status, NO_LOCATION, "%s", f.message.c_str());
    } catch (const std::bad_alloc &) {
        vrc_loader_stop(l, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory for the model");
    } catch (const std::exception &e) {
        vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "not valid glTF: %s", e.what());
    }
    return loader_ok(l);
}
