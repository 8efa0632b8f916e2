/* URIs, buffers and buffer views, with EXT_meshopt_compression. */
#include "import/gltf/asset.h"

#include <charconv>
#include <meshoptimizer.h>

namespace vrc::gltf
{
namespace
{

bytes load_buffer(asset &a, int index)
{
    buffer &b = at(a.buffers, index, "buffer");
    if (b.data.data()) return b.data;
    bytes data;
    if (is_data_uri(b.uri)) {
        data = decode_data_uri(a, b.uri);
    } else if (!b.uri.empty()) {
        file_content file;
        const char *path = vrc_import_find_required(a.im, decode_uri(b.uri).c_str(), "buffer");
        require(path && vrc_import_read(a.im, path, &file));
        data = bytes(file.bytes, file.size);
    } else if (index == 0) {
        data = a.binary_chunk;
    }
    if (data.size() < b.length)
        fail(VRC_ERROR_FORMAT, "buffer %d has %zu bytes, and should have %zu", index, data.size(), b.length);
    return b.data = data.substr(0, b.length);
}

bytes slice(asset &a, int view, int buffer_index, size_t offset, size_t length)
{
    const bytes data = load_buffer(a, buffer_index);
    if (offset > data.size() || length > data.size() - offset)
        fail(VRC_ERROR_FORMAT, "buffer view %d passes the end of buffer %d", view, buffer_index);
    return data.substr(offset, length);
}

/* meshoptimizer asserts these conditions. */
bool is_valid_meshopt(const std::string &mode, const std::string &filter, size_t count, size_t stride)
{
    const bool is_unfiltered = filter.empty() || filter == "NONE";
    if (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0))
        return is_unfiltered && (stride == 2 || stride == 4);
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
    return is_unfiltered || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

bytes decode_meshopt(asset &a, int view, const tinygltf::Value &extension)
{
    const auto size_of = [&](const char *name) { return static_cast<size_t>(number_or(extension, name, 0)); };
    const size_t count = size_of("count"), stride = size_of("byteStride");
    const std::string &mode = member(extension, "mode").Get<std::string>();
    const std::string &filter = member(extension, "filter").Get<std::string>();
    if (!is_valid_meshopt(mode, filter, count, stride))
        fail(VRC_ERROR_FORMAT, "buffer view %d has an invalid mode, filter or stride for meshopt", view);
    const bytes packed =
        slice(a, view, index_in(extension, "buffer"), size_of("byteOffset"), size_of("byteLength"));
    char *out = allocate_inflated(a, count, stride);
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) = meshopt_decodeVertexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (decode(out, count, stride, reinterpret_cast<const unsigned char *>(packed.data()), packed.size()) !=
        0)
        fail(VRC_ERROR_FORMAT, "the meshopt data of buffer view %d is damaged", view);
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(out, count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out, count * stride / 4, 4);
    return {out, count * stride};
}

} // namespace

bool is_data_uri(bytes uri) { return uri.substr(0, 5) == "data:"; }

/* A % that starts no escape stands for itself, as it does in files from exporters that do not escape. */
std::string decode_uri(bytes uri)
{
    std::string text;
    for (const char *c = uri.data(), *end = c + uri.size(); c < end; c++) {
        unsigned char code = 0;
        const bool is_escape =
            *c == '%' && end - c > 2 && std::from_chars(c + 1, c + 3, code, 16).ptr == c + 3;
        text += is_escape ? static_cast<char>(code) : *c;
        if (is_escape) c += 2;
    }
    return text;
}

bytes decode_data_uri(asset &a, bytes uri)
{
    const bytes marker = ";base64,";
    const size_t start = uri.find(marker);
    std::vector<unsigned char> data;
    std::string type;
    /* tinygltf knows only a few media types, so it is always given the same one. */
    if (start == bytes::npos ||
        !tinygltf::DecodeDataURI(&data, type, "data:application/octet-stream" + decode_uri(uri.substr(start)),
                                 0, false))
        fail(VRC_ERROR_FORMAT, "a data URI holds no base64 data");
    char *copy = allocate<char>(a, data.size());
    std::memcpy(copy, data.data(), data.size());
    return {copy, data.size()};
}

void check_buffer_paths(asset &a)
{
    for (const buffer &b : a.buffers) {
        if (b.uri.empty() || is_data_uri(b.uri)) continue;
        const std::string name = decode_uri(b.uri);
        if (vrc_import_find(a.im, name.c_str()).result != FILE_MISSING)
            require(vrc_import_find_required(a.im, name.c_str(), "buffer") != nullptr);
    }
}

char *allocate_inflated(asset &a, uint64_t count, size_t item_size)
{
    const uint64_t size = count * item_size; /* Counts have 32 bits, and items are small. */
    if (size > a.l->desc.max_inflated_size - a.inflated_size)
        fail(VRC_ERROR_LIMIT, "it unpacks to more than the limit of %zu bytes", a.l->desc.max_inflated_size);
    a.inflated_size += size;
    return static_cast<char *>(std::memset(allocate<char>(a, size), 0, static_cast<size_t>(size)));
}

bytes view_data(asset &a, int index)
{
    bytes &data = at(a.views, index, "buffer view");
    if (data.data()) return data;
    const tinygltf::BufferView &view = at(a.model.bufferViews, index, "buffer view");
    const tinygltf::Value &meshopt = member(view.extensions, "EXT_meshopt_compression");
    return data = meshopt.IsObject() ? decode_meshopt(a, index, meshopt)
                                     : slice(a, index, view.buffer, view.byteOffset, view.byteLength);
}

} // namespace vrc::gltf
