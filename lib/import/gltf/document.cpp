/* Reads the GLB container and the JSON document.
 *
 * tinygltf 2.7 takes a member of the wrong type for an absent one, recurses without a limit, reads every
 * buffer and image, and refuses some valid buffers. It is therefore given a checked copy of the document that
 * has only the members in schema.h. Buffers, images and names, which need not be UTF-8, are taken from the
 * original. */
#include "import/gltf/asset.h"
#include "import/gltf/schema.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <istream>
#include <iterator> /* Before the pragma below, which must not reach the standard library. */

/* RapidJSON 1.1 adds to a null pointer to test whether an empty stack has room. */
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/writer.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace vrc::gltf
{
namespace
{

/* About what tinygltf allocates for an object and for any other value, as JSON and in its own structures. */
constexpr uint64_t OBJECT_MEMORY = 1024, VALUE_MEMORY = 64;

/* Gives RapidJSON memory that counts against the limit, and throws where RapidJSON would not check. */
struct scratch_allocator {
    [[maybe_unused]] static constexpr bool kNeedFree = false;
    asset *owner = nullptr;

    void *Malloc(size_t size) const { return allocate<char>(*owner, size); }
    void *Realloc(void *old, size_t old_size, size_t size) const
    {
        void *moved = Malloc(size);
        if (old) std::memcpy(moved, old, std::min(old_size, size));
        vrc_loader_free_scratch(owner->l, old);
        return moved;
    }
    static void Free(void *) {}
};

using json_pool = rapidjson::MemoryPoolAllocator<scratch_allocator>;
using json_document = rapidjson::GenericDocument<rapidjson::UTF8<>, json_pool, scratch_allocator>;
using json = json_document::ValueType;

/* NULL if the member is absent or null. */
const json *find(const json &object, const char *name)
{
    if (!object.IsObject()) return nullptr;
    const auto found = object.FindMember(name);
    return found == object.MemberEnd() || found->value.IsNull() ? nullptr : &found->value;
}

bytes text_of(const json *value)
{
    return value && value->IsString() ? bytes(value->GetString(), value->GetStringLength()) : bytes();
}

/* An integer may be written as 1.0 or 1e2. */
bool is_index(const json &value)
{
    if (!value.IsNumber()) return false;
    const double number = value.GetDouble();
    return number >= 0 && number <= INT_MAX && number == std::floor(number);
}

int index_of(const json *value)
{
    return value && is_index(*value) ? static_cast<int>(value->GetDouble()) : -1;
}

bool has_type(const json &value, schema::type kind)
{
    switch (kind) {
    case schema::type::index: return is_index(value);
    case schema::type::number: return value.IsNumber() && std::isfinite(value.GetDouble());
    case schema::type::text: return value.IsString();
    case schema::type::flag: return value.IsBool();
    case schema::type::object: return value.IsObject();
    default:
        return value.IsObject() && std::all_of(value.MemberBegin(), value.MemberEnd(),
                                               [](const auto &entry) { return is_index(entry.value); });
    }
}

bool matches(const json &value, const schema::member &m)
{
    if (m.length == schema::SINGLE) return has_type(value, m.kind);
    return value.IsArray() &&
           (m.length == schema::ANY_LENGTH || value.Size() == static_cast<unsigned>(m.length)) &&
           std::all_of(value.Begin(), value.End(), [&](const json &item) { return has_type(item, m.kind); });
}

std::string describe(const schema::member &m)
{
    static const char *const names[][2] = {{"a whole number from 0 to 2^31", "whole numbers from 0 to 2^31"},
                                           {"a number", "numbers"},
                                           {"a string", "strings"},
                                           {"true or false", "booleans"},
                                           {"an object", "objects"},
                                           {"an object of indices", "objects of indices"}};
    const char *const *name = names[static_cast<int>(m.kind)];
    if (m.length == schema::SINGLE) return name[0];
    return "an array of " + (m.length > 0 ? std::to_string(m.length) + " " : "") + name[1];
}

struct string_stream {
    using Ch = char;
    std::string text;
    void Put(char c) { text.push_back(c); }
    void Flush() {}
};

/* Writes the checked copy. It recurses only as deep as the schema. */
struct checked_copy {
    asset &a;
    string_stream stream{};
    rapidjson::Writer<string_stream> writer{stream};
    uint64_t memory = 0;
    const char *section = nullptr; /* With `item`, the top-level object that is being copied. */
    size_t item = 0;

    void charge(uint64_t size)
    {
        memory += size;
        if (memory > a.l->desc.max_memory - a.l->bytes_held)
            fail(VRC_ERROR_LIMIT, "it needs more memory than the limit of %zu bytes", a.l->desc.max_memory);
    }

    void write_value(const json &value, const schema::member &m, bool is_cosmetic)
    {
        charge(value.IsObject() ? OBJECT_MEMORY : VALUE_MEMORY);
        if (m.kind == schema::type::index) {
            writer.Int(index_of(&value));
        } else if (m.kind == schema::type::number) {
            writer.Double(value.GetDouble());
        } else if (m.kind == schema::type::flag) {
            writer.Bool(value.GetBool());
        } else if (m.kind == schema::type::text) {
            writer.String(value.GetString(), value.GetStringLength());
        } else if (m.kind == schema::type::object) {
            write_object(value, m.members, is_cosmetic);
        } else {
            writer.StartObject();
            for (auto entry = value.MemberBegin(); entry != value.MemberEnd(); ++entry) {
                writer.Key(entry->name.GetString(), entry->name.GetStringLength());
                write_value(entry->value, schema::index(""), is_cosmetic);
            }
            writer.EndObject();
        }
    }

    void report(const schema::member &m, bool is_cosmetic) const
    {
        const std::string owner = section ? " in " + (section + ("[" + std::to_string(item))) + "]" : "";
        const std::string cause = "\"" + (m.name + ("\"" + owner)) + " is not " + describe(m);
        if (!is_cosmetic) fail(VRC_ERROR_FORMAT, "%s", cause.c_str());
        vrc_loader_warn(a.l, NO_LOCATION, "%s, and was ignored", cause.c_str());
    }

    void write_object(const json &object, const schema::member *members, bool is_in_cosmetic)
    {
        const bool is_root = members == schema::document;
        writer.StartObject();
        for (const schema::member *m = members; m->name; m++) {
            const json *value = find(object, m->name);
            if (!value) continue;
            const bool is_cosmetic = is_in_cosmetic || m->is_cosmetic;
            if (is_root) section = nullptr;
            if (!matches(*value, *m)) {
                report(*m, is_cosmetic);
                continue;
            }
            writer.Key(m->new_name ? m->new_name : m->name);
            if (m->length == schema::SINGLE) {
                write_value(*value, *m, is_cosmetic);
                continue;
            }
            writer.StartArray();
            for (unsigned i = 0; i < value->Size(); i++) {
                if (is_root) section = m->name, item = i;
                write_value((*value)[i], *m, is_cosmetic);
            }
            writer.EndArray();
        }
        writer.EndObject();
    }
};

uint32_t read_u32(bytes file, size_t offset)
{
    uint32_t value = 0;
    for (size_t i = 4; i-- > 0;) value = value << 8 | static_cast<unsigned char>(file[offset + i]);
    return value;
}

/* Returns the JSON chunk, with a NUL after it. */
char *split_glb(asset &a, bytes file)
{
    enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    if (read_u32(file, 4) != 2) fail(VRC_ERROR_UNSUPPORTED, "it is a GLB of version %u", read_u32(file, 4));
    if (read_u32(file, 8) > file.size())
        fail(VRC_ERROR_FORMAT, "the file is cut short: it has %zu of %u bytes", file.size(),
             read_u32(file, 8));
    file = file.substr(0, read_u32(file, 8));
    bytes text;
    for (size_t offset = HEADER_SIZE; offset + CHUNK_HEADER_SIZE <= file.size();) {
        const size_t length = read_u32(file, offset);
        const bytes type = file.substr(offset + 4, 4),
                    chunk = file.substr(offset + CHUNK_HEADER_SIZE, length);
        if (chunk.size() < length)
            fail(VRC_ERROR_FORMAT, "the chunk at byte %zu passes the end of the file", offset);
        if (type == "JSON" && text.empty()) text = chunk;
        if (type == bytes("BIN\0", 4) && a.binary_chunk.empty()) a.binary_chunk = chunk;
        offset += CHUNK_HEADER_SIZE + length;
    }
    if (text.empty()) fail(VRC_ERROR_FORMAT, "the GLB has no JSON chunk");
    char *copy = allocate<char>(a, text.size() + 1);
    copy[text.copy(copy, text.size())] = '\0';
    return copy;
}

void parse_json(asset &a, const char *text, bool counts_lines, json_document &document)
{
    if (std::strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    if (std::strncmp(text, "\xff\xfe", 2) == 0 || std::strncmp(text, "\xfe\xff", 2) == 0)
        fail(VRC_ERROR_FORMAT, "the file is UTF-16; save it as UTF-8");
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag>(text);
    if (!document.HasParseError()) return;
    const auto line = 1 + std::count(text, text + document.GetErrorOffset(), '\n');
    a.l->counts_lines = true;
    require(loader_fail(a.l, VRC_ERROR_FORMAT, counts_lines ? static_cast<file_location>(line) : 0,
                        "not valid JSON: %s", rapidjson::GetParseError_En(document.GetParseError())));
}

/* Calls `visit` with each item of a top-level array. */
template <typename Visit> void for_each(const json &root, const char *name, Visit visit)
{
    const json *array = find(root, name);
    if (array && !array->IsArray()) fail(VRC_ERROR_FORMAT, "\"%s\" is not an array", name);
    for (unsigned i = 0; array && i < array->Size(); i++) visit((*array)[i]);
}

[[noreturn]] void refuse_version_1(const char *feature)
{
    fail(VRC_ERROR_UNSUPPORTED, "it is glTF 1.0 with %.64s; convert it to glTF 2.0", feature);
}

/* Whether a node has this array with other numbers than `neutral` in its first three places. */
bool differs_from(const json &node, const char *name, double neutral)
{
    const json *array = find(node, name);
    return array && array->IsArray() && array->Size() >= 3 &&
           std::any_of(array->Begin(), array->Begin() + 3,
                       [&](const json &x) { return !x.IsNumber() || x.GetDouble() != neutral; });
}

/* Assimp's reader of glTF 1.0 ignores skins and extensions, and applies a node's translation first. */
void check_version_1(const json &root)
{
    for_each(root, "extensionsUsed", [](const json &name) {
        if (text_of(&name) != "KHR_materials_common") refuse_version_1(std::string(text_of(&name)).c_str());
    });
    const json *nodes = find(root, "nodes");
    if (!nodes || !nodes->IsObject()) refuse_version_1("no nodes");
    for (auto entry = nodes->MemberBegin(); entry != nodes->MemberEnd(); ++entry) {
        const json &node = entry->value;
        if (find(node, "skin")) refuse_version_1("a skin");
        if (differs_from(node, "translation", 0) &&
            (differs_from(node, "rotation", 0) || differs_from(node, "scale", 1)))
            refuse_version_1("a node that is both translated and rotated or scaled");
    }
}

void check_requirements(const json &root, const json &info)
{
    const std::string version(text_of(find(info, "version"))), minimum(text_of(find(info, "minVersion")));
    if (version.empty()) fail(VRC_ERROR_FORMAT, "not a glTF file: \"asset\" has no \"version\"");
    if (version.substr(0, version.find('.')) != "2" || (!minimum.empty() && minimum != "2.0"))
        fail(VRC_ERROR_UNSUPPORTED, "it needs glTF %.16s", (minimum.empty() ? version : minimum).c_str());
    std::string missing;
    for_each(root, "extensionsRequired", [&](const json &name) {
        const auto &known = schema::supported_extensions;
        if (std::find(std::begin(known), std::end(known), text_of(&name)) == std::end(known))
            (missing += missing.empty() ? "\"" : ", \"").append(text_of(&name)) += '"';
    });
    if (!missing.empty())
        fail(VRC_ERROR_UNSUPPORTED, "it requires an extension that is not supported: %.128s",
             missing.c_str());
}

template <typename Item> void copy_names(const json &root, const char *section, std::vector<Item> &items)
{
    const json *array = find(root, section);
    for (unsigned i = 0; array && i < items.size(); i++) items[i].name = text_of(find((*array)[i], "name"));
}

void run_tinygltf(asset &a, const json &root)
{
    checked_copy copy{a};
    copy.write_object(root, schema::document, false);
    std::string &text = copy.stream.text;
    text += "  "; /* tinygltf refuses "{}" as too short. */
    if (text.size() > UINT_MAX) fail(VRC_ERROR_LIMIT, "its JSON has over 4 GiB");
    std::string error, warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&a.model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "",
                                                  tinygltf::NO_REQUIRE)) {
        error.erase(error.find_last_not_of('\n') + 1);
        fail(VRC_ERROR_FORMAT, "not valid glTF: %.160s", error.substr(error.rfind('\n') + 1).c_str());
    }
    copy_names(root, "nodes", a.model.nodes);
    copy_names(root, "meshes", a.model.meshes);
    copy_names(root, "materials", a.model.materials);
}

} // namespace

bool read_document(asset &a)
{
    file_content content;
    require(vrc_import_read(a.im, a.im->path, &content));
    const bytes file(content.bytes, content.size);
    const bool is_glb = file.size() >= 12 && file.substr(0, 4) == "glTF";
    if (is_glb && read_u32(file, 4) == 1) refuse_version_1("a binary container");

    /* The document's strings outlive it, because scratch memory lasts until the load ends. */
    scratch_allocator allocator{&a};
    json_pool pool(size_t{1} << 14, &allocator);
    json_document root(&pool, 1024, &allocator);
    const char *text = is_glb ? split_glb(a, file) : content.bytes;
    parse_json(a, text, !is_glb, root);
    vrc_loader_free_scratch(a.l, const_cast<char *>(text));

    const json *info = find(root, "asset"), *meshes = find(root, "meshes");
    const bytes version = info ? text_of(find(*info, "version")) : bytes();
    if (version.substr(0, 1) != "2" && meshes && meshes->IsObject()) {
        check_version_1(root);
        return false;
    }
    if (!info) fail(VRC_ERROR_FORMAT, "not a glTF file: it has no \"asset\"");
    check_requirements(root, *info);
    run_tinygltf(a, root);

    for_each(root, "buffers", [&](const json &item) {
        const int length = index_of(find(item, "byteLength"));
        if (length < 0) fail(VRC_ERROR_FORMAT, "buffer %zu has no valid \"byteLength\"", a.buffers.size());
        a.buffers.push_back({text_of(find(item, "uri")), static_cast<size_t>(length), {}});
    });
    for_each(root, "images", [&](const json &item) {
        a.images.push_back({text_of(find(item, "name")),
                            text_of(find(item, "uri")),
                            index_of(find(item, "bufferView")),
                            {}});
    });
    a.views.resize(a.model.bufferViews.size());
    a.accessors.resize(a.model.accessors.size());
    return true;
}

const tinygltf::Value &member(const tinygltf::ExtensionMap &extensions, const char *name)
{
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent : found->second;
}

const tinygltf::Value &member(const tinygltf::Value &object, const char *name)
{
    return member(object.Get<tinygltf::Value::Object>(), name);
}

double number_or(const tinygltf::Value &object, const char *name, double fallback)
{
    const tinygltf::Value &value = member(object, name);
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

} // namespace vrc::gltf
