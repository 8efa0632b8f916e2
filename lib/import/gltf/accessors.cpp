/* Accessors: typed, strided, normalised and sparse arrays in buffer views. */
#include "import/gltf/asset.h"

#include <algorithm>

namespace vrc::gltf
{
namespace
{

template <typename Component> Component load(const char *element, int component)
{
    Component value;
    std::memcpy(&value, element + sizeof value * static_cast<size_t>(component), sizeof value);
    return value;
}

template <typename Component> void read_integers(const accessor &from, const char *element, float *out)
{
    const float largest = static_cast<float>(std::numeric_limits<Component>::max());
    for (int i = 0; i < from.components; i++) {
        const float value = static_cast<float>(load<Component>(element, i));
        out[i] = from.is_normalized ? std::max(value / largest, -1.0f) : value;
    }
}

size_t element_size(const accessor &array)
{
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(array.component_type));
    return static_cast<size_t>(size) * static_cast<size_t>(array.components);
}

/* Points an array at its data, and checks that all of it lies in the view. A stride of 0 means no gaps. */
void bind(asset &a, int index, accessor &array, int view, size_t offset, size_t stride)
{
    const bytes data = view_data(a, view);
    const size_t size = element_size(array);
    array.stride = stride ? stride : size;
    if (array.stride < size) fail(VRC_ERROR_FORMAT, "the elements of accessor %d overlap", index);
    const uint64_t span = array.count ? uint64_t{array.count - 1} * array.stride + size : 0;
    if (offset > data.size() || span > data.size() - offset)
        fail(VRC_ERROR_FORMAT, "accessor %d passes the end of buffer view %d", index, view);
    array.data = data.data() + offset;
}

void apply_sparse(asset &a, int index, const tinygltf::Accessor &source, const accessor &array, char *out)
{
    const auto &sparse = source.sparse;
    accessor indices = {nullptr, static_cast<size_t>(sparse.count), 0, sparse.indices.componentType, 1,
                        false};
    if (!indices.holds_unsigned_integers() || indices.count > array.count)
        fail(VRC_ERROR_FORMAT, "the sparse indices of accessor %d have a wrong type or count", index);
    accessor values = array;
    values.count = indices.count;
    bind(a, index, indices, sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), 0);
    bind(a, index, values, sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset), 0);
    for (size_t i = 0; i < indices.count; i++) {
        const size_t element = indices.read_integer(i);
        if (element >= array.count)
            fail(VRC_ERROR_FORMAT, "a sparse index of accessor %d is out of range", index);
        std::memcpy(out + element * values.stride, values.data + i * values.stride, values.stride);
    }
}

accessor make_accessor(asset &a, int index)
{
    const tinygltf::Accessor &source = at(a.model.accessors, index, "accessor");
    accessor array = {nullptr,
                      source.count,
                      0,
                      source.componentType,
                      tinygltf::GetNumComponentsInType(static_cast<uint32_t>(source.type)),
                      source.normalized};
    if (source.componentType > TINYGLTF_COMPONENT_TYPE_FLOAT)
        fail(VRC_ERROR_FORMAT, "accessor %d has the unknown component type %d", index, source.componentType);
    if (source.bufferView >= 0) {
        bind(a, index, array, source.bufferView, source.byteOffset,
             at(a.model.bufferViews, source.bufferView, "buffer view").byteStride);
        if (!source.sparse.isSparse) return array;
    }
    const size_t size = element_size(array);
    char *dense = allocate_inflated(a, array.count, size);
    for (size_t i = 0; array.data && i < array.count; i++)
        std::memcpy(dense + i * size, array.data + i * array.stride, size);
    if (source.sparse.isSparse) apply_sparse(a, index, source, array, dense);
    array.data = dense;
    array.stride = size;
    return array;
}

} // namespace

void accessor::read(size_t element, float *out) const
{
    const char *start = data + element * stride;
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_integers<int8_t>(*this, start, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_integers<uint8_t>(*this, start, out);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_integers<int16_t>(*this, start, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_integers<uint16_t>(*this, start, out);
    case TINYGLTF_COMPONENT_TYPE_INT: return read_integers<int32_t>(*this, start, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_integers<uint32_t>(*this, start, out);
    default: std::memcpy(out, start, sizeof *out * static_cast<size_t>(components));
    }
}

uint32_t accessor::read_integer(size_t element, int component) const
{
    const char *start = data + element * stride;
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load<uint8_t>(start, component);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load<uint16_t>(start, component);
    default: return load<uint32_t>(start, component);
    }
}

bool accessor::holds_unsigned_integers() const
{
    return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

const accessor &get_accessor(asset &a, int index, const char *use, int min_components, int max_components)
{
    accessor &array = at(a.accessors, index, "accessor");
    if (!array.components) array = make_accessor(a, index);
    if (array.components < min_components || array.components > max_components)
        fail(VRC_ERROR_FORMAT, "accessor %d has the wrong type for %s", index, use);
    return array;
}

void count_reads(asset &a, uint64_t elements)
{
    a.elements_read += elements;
    if (a.elements_read > a.l->desc.max_memory)
        fail(VRC_ERROR_LIMIT, "its meshes read more than the limit of %zu values", a.l->desc.max_memory);
}

} // namespace vrc::gltf
