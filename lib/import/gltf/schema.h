/* The members of a glTF document that the reader uses, and their types. */
#ifndef VRC_IMPORT_GLTF_SCHEMA_H
#define VRC_IMPORT_GLTF_SCHEMA_H

namespace vrc::gltf::schema
{

enum class type { index, number, text, flag, object, index_map };

enum { SINGLE = 0, ANY_LENGTH = -1 };

/* A list of members ends with one that has no name. */
struct member {
    const char *name = nullptr;
    type kind = type::index;
    int length = SINGLE; /* Of the array, if it is one. */
    const member *members = nullptr;
    bool is_cosmetic = false;       /* A fault in or below it is a warning. */
    const char *new_name = nullptr; /* The name under which tinygltf gets it. */
};

constexpr member index(const char *name, int length = SINGLE) { return {name, type::index, length}; }
constexpr member number(const char *name, int length = SINGLE) { return {name, type::number, length}; }
constexpr member object(const char *name, const member *members, int length = SINGLE)
{
    return {name, type::object, length, members};
}

constexpr member sparse_array[] = {index("bufferView"), index("byteOffset"), index("componentType"), {}};
constexpr member sparse[] = {
    index("count"), object("indices", sparse_array), object("values", sparse_array), {}};
constexpr member accessor[] = {
    index("bufferView"),        index("byteOffset"),  index("componentType"),   index("count"),
    {"normalized", type::flag}, {"type", type::text}, object("sparse", sparse), {}};

constexpr member meshopt[] = {
    index("buffer"), index("byteOffset"),  index("byteLength"),    index("byteStride"),
    index("count"),  {"mode", type::text}, {"filter", type::text}, {}};
constexpr member view_extensions[] = {object("EXT_meshopt_compression", meshopt), {}};
constexpr member view[] = {index("buffer"),
                           index("byteOffset"),
                           index("byteLength"),
                           index("byteStride"),
                           object("extensions", view_extensions),
                           {}};

constexpr member draco[] = {index("bufferView"), {"attributes", type::index_map}, {}};
constexpr member primitive_extensions[] = {object("KHR_draco_mesh_compression", draco), {}};

/* tinygltf refuses indices that have no buffer view, as sparse and Draco ones do, so they go in "extras". */
constexpr member primitive[] = {{"attributes", type::index_map},
                                {"indices", type::index, SINGLE, nullptr, false, "extras"},
                                {"material", type::index, SINGLE, nullptr, true},
                                index("mode"),
                                {"targets", type::index_map, ANY_LENGTH},
                                object("extensions", primitive_extensions),
                                {}};
constexpr member mesh[] = {object("primitives", primitive, ANY_LENGTH), number("weights", ANY_LENGTH), {}};

constexpr member instancing[] = {{"attributes", type::index_map}, {}};
constexpr member node_extensions[] = {object("EXT_mesh_gpu_instancing", instancing), {}};
constexpr member node[] = {index("children", ANY_LENGTH),
                           index("mesh"),
                           index("skin"),
                           number("matrix", 16),
                           number("translation", 3),
                           number("rotation", 4),
                           number("scale", 3),
                           number("weights", ANY_LENGTH),
                           object("extensions", node_extensions),
                           {}};
constexpr member skin[] = {index("joints", ANY_LENGTH), index("inverseBindMatrices"), {}};
constexpr member scene[] = {index("nodes", ANY_LENGTH), {}};

constexpr member transform[] = {
    number("offset", 2), number("rotation"), number("scale", 2), index("texCoord"), {}};
constexpr member texture_info_extensions[] = {object("KHR_texture_transform", transform), {}};
constexpr member texture_info[] = {
    index("index"), index("texCoord"), object("extensions", texture_info_extensions), {}};
constexpr member metallic_roughness[] = {
    number("baseColorFactor", 4), object("baseColorTexture", texture_info), number("roughnessFactor"), {}};
constexpr member specular_glossiness[] = {number("diffuseFactor", 4),
                                          object("diffuseTexture", texture_info),
                                          number("specularFactor", 3),
                                          number("glossinessFactor"),
                                          {}};
constexpr member transmission[] = {
    number("transmissionFactor"), object("transmissionTexture", texture_info), {}};
constexpr member emissive_strength[] = {number("emissiveStrength"), {}};
constexpr member material_extensions[] = {object("KHR_materials_pbrSpecularGlossiness", specular_glossiness),
                                          object("KHR_materials_transmission", transmission),
                                          object("KHR_materials_emissive_strength", emissive_strength),
                                          {}};
constexpr member material[] = {object("pbrMetallicRoughness", metallic_roughness),
                               number("emissiveFactor", 3),
                               object("emissiveTexture", texture_info),
                               {"alphaMode", type::text},
                               number("alphaCutoff"),
                               object("extensions", material_extensions),
                               {}};

constexpr member texture_source[] = {index("source"), {}};
constexpr member texture_extensions[] = {
    object("EXT_texture_webp", texture_source), object("KHR_texture_basisu", texture_source), {}};
constexpr member texture[] = {index("source"), object("extensions", texture_extensions), {}};

constexpr member document[] = {object("accessors", accessor, ANY_LENGTH),
                               object("bufferViews", view, ANY_LENGTH),
                               object("meshes", mesh, ANY_LENGTH),
                               object("nodes", node, ANY_LENGTH),
                               object("skins", skin, ANY_LENGTH),
                               object("scenes", scene, ANY_LENGTH),
                               index("scene"),
                               {"materials", type::object, ANY_LENGTH, material, true},
                               {"textures", type::object, ANY_LENGTH, texture, true},
                               {}};

/* The extensions that a file may require. Lights and unlit shading change nothing that a model holds. */
constexpr const char *supported_extensions[] = {"EXT_mesh_gpu_instancing",
                                                "EXT_meshopt_compression",
                                                "EXT_texture_webp",
                                                "KHR_draco_mesh_compression",
                                                "KHR_lights_punctual",
                                                "KHR_materials_emissive_strength",
                                                "KHR_materials_pbrSpecularGlossiness",
                                                "KHR_materials_transmission",
                                                "KHR_materials_unlit",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_basisu",
                                                "KHR_texture_transform"};

} // namespace vrc::gltf::schema

#endif
