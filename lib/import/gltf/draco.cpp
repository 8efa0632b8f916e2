/* KHR_draco_mesh_compression. */
#include "import/gltf/asset.h"

#include <draco/compression/decode.h>

namespace vrc::gltf
{
namespace
{

int component_type_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32: return TINYGLTF_COMPONENT_TYPE_INT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: fail(VRC_ERROR_FORMAT, "a Draco attribute has a type that glTF lacks");
    }
}

accessor copy_attribute(asset &a, const draco::PointCloud &points, int id, bool is_normalized)
{
    const draco::PointAttribute *attribute = points.GetAttributeByUniqueId(static_cast<uint32_t>(id));
    if (!attribute) fail(VRC_ERROR_FORMAT, "the Draco data lacks attribute %d", id);
    const int type = component_type_of(attribute->data_type()), components = attribute->num_components();
    const size_t size =
        static_cast<size_t>(draco::DataTypeLength(attribute->data_type())) * attribute->num_components();
    char *out = allocate_inflated(a, points.num_points(), size);
    for (uint32_t i = 0; i < points.num_points(); i++) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size()) fail(VRC_ERROR_FORMAT, "Draco attribute %d is damaged", id);
        std::memcpy(out + i * size, attribute->GetAddress(value), size);
    }
    return {out, points.num_points(), size, type, components, is_normalized};
}

accessor copy_faces(asset &a, const draco::Mesh &mesh)
{
    const size_t count = size_t{3} * mesh.num_faces();
    char *out = allocate_inflated(a, count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = mesh.face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value();
        std::memcpy(out + i * sizeof index, &index, sizeof index);
    }
    return {out, count, sizeof(uint32_t), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 1, false};
}

} // namespace

draco_primitive decode_draco(asset &a, const tinygltf::Primitive &primitive, const tinygltf::Value &extension)
{
    const int view = index_in(extension, "bufferView");
    const bytes packed = view_data(a, view);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok())
        fail(VRC_ERROR_FORMAT, "the Draco data of buffer view %d is damaged: %.96s", view,
             decoded.status().error_msg());

    const draco::PointCloud &points = *decoded.value();
    draco_primitive result = {};
    if (type.value() == draco::TRIANGULAR_MESH)
        result.indices = copy_faces(a, static_cast<const draco::Mesh &>(points));
    for (const auto &[name, index] : primitive.attributes) {
        const int id = index_in(member(extension, "attributes"), name.c_str());
        if (id >= 0)
            result.attributes[name] =
                copy_attribute(a, points, id, at(a.model.accessors, index, "accessor").normalized);
    }
    return result;
}

} // namespace vrc::gltf
