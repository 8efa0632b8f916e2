/* A glTF 2.0 file while it is read. Its functions throw `failure`, which vrc_read_gltf catches. */
#ifndef VRC_IMPORT_GLTF_ASSET_H
#define VRC_IMPORT_GLTF_ASSET_H

#include "import/files.h"

#include <string_view>
#include <tiny_gltf.h>

struct polygon_mesh;

namespace vrc::gltf
{

struct failure {
    vrc_status status; /* VRC_OK when the loader has already stopped. */
    std::string message;
};

[[noreturn]] void fail(vrc_status status, const char *format, ...) VRC_PRINTF(2, 3);

/* Throws if a call to the loader has failed. */
inline void require(bool has_succeeded)
{
    if (!has_succeeded) throw failure{VRC_OK, {}};
}

/* Bytes in the loader's scratch memory. */
using bytes = std::string_view;

struct buffer {
    bytes uri;
    size_t length;
    bytes data; /* Empty until it is first needed, as is all data below. */
};

struct image {
    bytes name, uri;
    int view;
    bytes data; /* In the model's memory. */
};

/* An array of vectors, all of which have been checked to lie within their buffer. */
struct accessor {
    const char *data;
    size_t count, stride;
    int component_type, components;
    bool is_normalized;

    /* Writes all components of an element. */
    void read(size_t element, float *out) const;
    uint32_t read_integer(size_t element, int component = 0) const;
    bool holds_unsigned_integers() const;
};

struct asset {
    importer *im;
    loader *l;
    tinygltf::Model model; /* Without buffers and images. */
    bytes binary_chunk;
    std::vector<buffer> buffers;
    std::vector<image> images;
    std::vector<bytes> views;
    std::vector<accessor> accessors;
    uint64_t inflated_size, elements_read;
};

template <typename Items> auto &at(Items &items, int index, const char *what)
{
    if (index < 0 || static_cast<size_t>(index) >= items.size())
        fail(VRC_ERROR_FORMAT, "it refers to %s %d, which it lacks", what, index);
    return items[static_cast<size_t>(index)];
}

template <typename Item> Item *allocate(asset &a, uint64_t count)
{
    void *memory = vrc_loader_alloc_scratch(a.l, count, sizeof(Item));
    require(memory != nullptr);
    return static_cast<Item *>(memory);
}

inline const char *copy_to_model(asset &a, bytes text)
{
    return text.empty() ? "" : vrc_loader_copy_string(a.l, text.data(), text.size());
}

/* document.cpp */

/* False for glTF 1.0, which is another format. It fails for such a file if Assimp would misread it. */
bool read_document(asset &a);

/* An extension or a member of one. An absent one is a value for which IsObject and IsNumber are false. */
const tinygltf::Value &member(const tinygltf::ExtensionMap &extensions, const char *name);
const tinygltf::Value &member(const tinygltf::Value &object, const char *name);
double number_or(const tinygltf::Value &object, const char *name, double fallback);

inline int index_in(const tinygltf::Value &object, const char *name)
{
    return static_cast<int>(number_or(object, name, -1));
}

/* buffers.cpp */

bool is_data_uri(bytes uri);
std::string decode_uri(bytes uri);
bytes decode_data_uri(asset &a, bytes uri);

/* Refuses a buffer that may not be read, whether or not it is needed. */
void check_buffer_paths(asset &a);

/* Zeroed memory for decompressed data, which counts against max_inflated_size. */
char *allocate_inflated(asset &a, uint64_t count, size_t item_size);

bytes view_data(asset &a, int index);

/* accessors.cpp */

/* `use` names the accessor in the message if it has too few or too many components. */
const accessor &get_accessor(asset &a, int index, const char *use, int min_components, int max_components);

/* Bounds the time that a small file can take by using its accessors many times. */
void count_reads(asset &a, uint64_t elements);

/* draco.cpp */

struct draco_primitive {
    accessor indices; /* Without data for a point cloud. */
    std::map<std::string, accessor> attributes;
};

draco_primitive decode_draco(asset &a, const tinygltf::Primitive &primitive,
                             const tinygltf::Value &extension);

/* materials.cpp */

/* How a material uses vertices: which texture coordinates, the rows of their transform, and whether alpha. */
struct vertex_use {
    int set = 0;
    double u[3] = {1, 0, 0}, v[3] = {0, 1, 0};
    bool uses_alpha = false;
};

/* Adds each material to the graph under its own index. */
std::vector<vertex_use> add_materials(asset &a);

float srgb_from_linear(double value);

/* meshes.cpp */

/* How a node deforms its mesh. */
struct pose {
    const std::vector<double> *morph_weights;
    std::vector<vrc_mat4> joints; /* From the mesh's positions to the node's space. Empty without a skin. */
};

/* Meshes of the graph, one for each primitive. */
struct mesh_range {
    uint32_t first, end;
};

struct mesh_builder {
    std::vector<vertex_use> materials;
    polygon_mesh *polygons;
    bool has_skipped_lines;
};

mesh_builder begin_meshes(asset &a);
mesh_range add_mesh(asset &a, mesh_builder &builder, int index, const pose &pose);

} // namespace vrc::gltf

#endif
