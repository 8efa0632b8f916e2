#include "files.hpp"

#include "limits.hpp"
#include "text.hpp"

#include <algorithm>
#include <assimp/MemoryIOWrapper.h>

namespace
{
bool starts_like_dxf(text_reader in)
{
    std::string_view code;
    while ((code = in.read_word()) == "999") {
        in.read_line();
        in.read_line();
    }
    return code == "0" && in.read_word() == "SECTION";
}

/* The content decides, and otherwise the name. */
prepared_file prepare(const std::string &name, std::string bytes, uint64_t max_triangles)
{
    const auto first_word = [&] {
        return lower_case(text_reader{std::string_view(bytes).substr(0, 4096)}.read_word());
    };
    if (ends_with(name, ".bin")) return {{std::move(bytes)}, ""}; /* A buffer may start with any bytes. */
    if ((ends_with(name, ".stl") || first_word() == "solid") && first_word() != "ply" && is_binary_stl(bytes))
        return {rewrite_binary_stl(std::move(bytes)), ".stl"};
    if (!ends_with(name, ".3d")) decode_text(bytes); /* That format starts with a count, not a signature. */
    const std::string_view start = std::string_view(bytes).substr(0, 4096);
    if (first_word() == "ply") return {rewrite_ply(bytes), ".ply"};
    if (starts_with(first_word(), "<") && start.find("<COLLADA") != start.npos)
        return {rewrite_collada(bytes), ".dae"};
    if (starts_like_dxf({start}) || ends_with(name, ".dxf"))
        return {rewrite_dxf(bytes, max_triangles), ".dxf"};
    if (first_word() == "solid" || ends_with(name, ".stl")) return {rewrite_text_stl(bytes), ".stl"};
    if (ends_with(name, ".ply")) return {rewrite_ply(bytes), ".ply"};
    if (ends_with(name, ".dae")) return {rewrite_collada(bytes), ".dae"};
    return {{std::move(bytes)}, ""};
}
} // namespace

const prepared_file *library_files::find(const std::string &name) const
{
    const auto [entry, is_new] = files.try_emplace(name);
    if (!is_new) return entry->second.get();
    if (std::optional<std::string> bytes = request_file(name)) {
        allow_time_for(bytes->size());
        entry->second = std::make_shared<prepared_file>(prepare(name, std::move(*bytes), max_triangles));
        allow_time_for(entry->second->bytes.size());
    }
    return entry->second.get();
}

Assimp::IOStream *library_files::Open(const char *name, const char *)
{
    const prepared_file *file = find(name);
    if (!file) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t *>(file->bytes.data()),
                                      file->bytes.size());
}

void library_files::Close(Assimp::IOStream *stream) { delete stream; }
