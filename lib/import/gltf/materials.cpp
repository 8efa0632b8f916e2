/* Materials and their base colour textures. Images are handed over as bytes or names, and never decoded. */
#include "import/gltf/asset.h"

#include <algorithm>
#include <cmath>

namespace vrc::gltf
{
namespace
{

using tinygltf::Value;

/* How much of its alpha a fully transmissive surface loses. With none left, glass would be invisible. */
constexpr double TRANSMITTED_SHARE = 0.75;

/* The specular exponent of a perfectly smooth surface. */
constexpr double MAX_SHININESS = 1000;

float unit_interval(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

std::vector<double> numbers_or(const Value &object, const char *name, std::vector<double> numbers)
{
    const Value &array = member(object, name);
    for (size_t i = 0; i < numbers.size() && i < array.ArrayLen(); i++)
        numbers[i] = array.Get(static_cast<int>(i)).GetNumberAsDouble();
    return numbers;
}

void set_color(float *out, const std::vector<double> &linear, double factor = 1)
{
    for (size_t i = 0; i < 3 && i < linear.size(); i++) out[i] = srgb_from_linear(linear[i] * factor);
}

/* KHR_texture_transform scales, rotates and then moves. Its rotation is anticlockwise with v pointing down.
 */
vertex_use mapping_of(int set, const Value &transform)
{
    const std::vector<double> offset = numbers_or(transform, "offset", {0, 0}),
                              scale = numbers_or(transform, "scale", {1, 1});
    const double angle = number_or(transform, "rotation", 0), cosine = std::cos(angle),
                 sine = std::sin(angle);
    return {static_cast<int>(number_or(transform, "texCoord", set)),
            {cosine * scale[0], sine * scale[1], offset[0]},
            {-sine * scale[0], cosine * scale[1], offset[1]}};
}

void attach_texture(asset &a, int index, vrc_material &material)
{
    const tinygltf::Texture &texture = at(a.model.textures, index, "texture");
    int source = texture.source;
    for (const auto &extension : texture.extensions)
        if (source < 0) source = index_in(extension.second, "source");
    image &picture = at(a.images, source, "image");
    if (picture.view < 0 && !is_data_uri(picture.uri)) {
        material.texture = copy_to_model(a, decode_uri(picture.uri));
        return;
    }
    if (picture.data.empty()) {
        const bytes data = picture.view < 0 ? decode_data_uri(a, picture.uri) : view_data(a, picture.view);
        if (data.empty()) fail(VRC_ERROR_FORMAT, "image %d is empty", source);
        picture.data = bytes(copy_to_model(a, data), data.size());
        require(loader_ok(a.l));
    }
    material.texture = copy_to_model(a, picture.name);
    material.texture_data = picture.data.data();
    material.texture_size = picture.data.size();
}

void set_alpha(const tinygltf::Material &from, double alpha, vrc_material &material)
{
    material.alpha_mode = from.alphaMode == "BLEND"  ? VRC_ALPHA_BLEND
                          : from.alphaMode == "MASK" ? VRC_ALPHA_MASK
                                                     : VRC_ALPHA_OPAQUE;
    if (material.alpha_mode == VRC_ALPHA_OPAQUE) alpha = 1;
    if (material.alpha_mode == VRC_ALPHA_MASK)
        material.alpha_cutoff = static_cast<float>(std::min(from.alphaCutoff, 2.0));

    /* A transmission texture is not read, and is taken to let half through. */
    const Value &glass = member(from.extensions, "KHR_materials_transmission");
    const double transmission = unit_interval(number_or(glass, "transmissionFactor", 0)) *
                                (member(glass, "transmissionTexture").IsObject() ? 0.5 : 1);
    if (transmission > 0) material.alpha_mode = VRC_ALPHA_BLEND;
    material.color[3] = unit_interval(alpha * (1 - TRANSMITTED_SHARE * transmission));
}

vertex_use convert(asset &a, const tinygltf::Material &from, vrc_material &material)
{
    const tinygltf::PbrMetallicRoughness &pbr = from.pbrMetallicRoughness;
    std::vector<double> color = pbr.baseColorFactor;
    int texture = pbr.baseColorTexture.index;
    vertex_use mapping = mapping_of(pbr.baseColorTexture.texCoord,
                                    member(pbr.baseColorTexture.extensions, "KHR_texture_transform"));
    const double smoothness = unit_interval(1 - pbr.roughnessFactor);
    material.shininess = static_cast<float>(MAX_SHININESS * smoothness * smoothness);

    const Value &glossy = member(from.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject()) {
        const Value &diffuse = member(glossy, "diffuseTexture");
        color = numbers_or(glossy, "diffuseFactor", {1, 1, 1, 1});
        texture = index_in(diffuse, "index");
        mapping = mapping_of(static_cast<int>(number_or(diffuse, "texCoord", 0)),
                             member(member(diffuse, "extensions"), "KHR_texture_transform"));
        set_color(material.specular, numbers_or(glossy, "specularFactor", {1, 1, 1}));
        material.shininess =
            static_cast<float>(MAX_SHININESS * unit_interval(number_or(glossy, "glossinessFactor", 1)));
    }
    set_color(material.color, color);
    set_alpha(from, color[3], material);
    mapping.uses_alpha = from.alphaMode == "BLEND" || from.alphaMode == "MASK";

    /* With an emissive texture, the factor alone would light the whole surface. */
    if (from.emissiveTexture.index < 0)
        set_color(
            material.emissive, from.emissiveFactor,
            number_or(member(from.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1));
    try {
        if (texture >= 0) attach_texture(a, texture, material);
    } catch (const failure &f) {
        if (f.status != VRC_ERROR_FORMAT) throw;
        vrc_loader_warn(a.l, NO_LOCATION, "the texture of material \"%.48s\" was left out: %s", material.name,
                        f.message.c_str());
    }
    return mapping;
}

} // namespace

/* IEC 61966-2-1. */
float srgb_from_linear(double value)
{
    return unit_interval(value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
}

std::vector<vertex_use> add_materials(asset &a)
{
    graph *g = a.im->graph;
    std::vector<vertex_use> mappings;
    for (const tinygltf::Material &from : a.model.materials) {
        vrc_material *material = vrc_graph_new_material(g, copy_to_model(a, from.name));
        require(material && vrc_graph_add_material(g, material));
        mappings.push_back(convert(a, from, *material));
    }
    return mappings;
}

} // namespace vrc::gltf
