/* Finds the files that a model names. It is C++ because std::filesystem resolves links on every system. */
#include "import/files.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <vector>

namespace fs = std::filesystem;

namespace
{

/* Longer names are refused by every system, and would cost time to follow. */
constexpr size_t MAX_NAME_LENGTH = 4096;

struct candidate {
    lookup_result result;
    fs::path path;
    bool exists;
};

std::string lower_case(std::string text)
{
    for (char &c : text)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return text;
}

bool is_present(const fs::path &path)
{
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

/* The entry of a folder that has this name, or else the first that differs from it only in letter case. */
fs::path entry_named(const fs::path &folder, const fs::path &name)
{
    if (is_present(folder / name)) return folder / name;
    const std::string wanted = lower_case(name.u8string());
    fs::path best;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (lower_case(entry->path().filename().u8string()) == wanted &&
            (best.empty() || entry->path() < best))
            best = entry->path();
    return best.empty() ? folder / name : best;
}

bool contains(const fs::path &folder, const fs::path &path)
{
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/* The model's folder comes first. */
std::vector<fs::path> allowed_folders(const importer *im)
{
    std::vector<fs::path> folders{fs::canonical(fs::absolute(fs::u8path(im->path)).parent_path())};
    for (const char *const *name = im->loader->desc.folders; name && *name; name++) {
        std::error_code error;
        fs::path folder = fs::canonical(fs::u8path(*name), error);
        if (!error) folders.push_back(std::move(folder));
    }
    return folders;
}

candidate follow(const std::vector<fs::path> &folders, const fs::path &start, const fs::path &name)
{
    fs::path path = name.has_root_path() ? name.root_path() : start;
    for (const fs::path &part : name.relative_path()) path = entry_named(path, part);
    std::error_code error;
    fs::path resolved = fs::canonical(path, error);
    const bool exists = !error;
    if (!exists) resolved = path.lexically_normal();
    if (std::none_of(folders.begin(), folders.end(),
                     [&](const fs::path &f) { return contains(f, resolved); }))
        return {FILE_OUTSIDE, {}, exists};
    if (!exists) return {FILE_MISSING, {}, false};
    return {fs::is_regular_file(resolved, error) ? FILE_FOUND : FILE_NOT_REGULAR, resolved, true};
}

file_lookup find(importer *im, std::string text)
{
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path name = fs::u8path(text);
    const std::vector<fs::path> folders = allowed_folders(im);
    /* On Windows, even looking at //host/share would connect to that host. */
    const bool is_remote = text.compare(0, 2, "//") == 0 && name.has_root_name();
    candidate best = is_remote ? candidate{FILE_OUTSIDE, {}, true} : follow(folders, folders[0], name);
    const bool names_forbidden_file = best.exists && best.result != FILE_FOUND;
    for (size_t i = 0; i < folders.size() && !best.exists; i++) {
        candidate other = follow(folders, folders[i], name.filename());
        if (other.result == FILE_FOUND) best = std::move(other);
    }
    if (best.result != FILE_FOUND) return {best.result, nullptr, names_forbidden_file};
    const std::string path = best.path.u8string();
    void *copy = vrc_loader_alloc_scratch(im->loader, path.size() + 1, 1);
    if (!copy) return {FILE_MISSING, nullptr, false};
    std::memcpy(copy, path.c_str(), path.size() + 1);
    return {FILE_FOUND, static_cast<const char *>(copy), names_forbidden_file};
}

} // namespace

file_lookup vrc_import_find(importer *im, const char *name)
{
    try {
        if (std::strlen(name) <= MAX_NAME_LENGTH) return find(im, name);
    } catch (const std::bad_alloc &) {
        vrc_loader_stop(im->loader, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory to look for a file");
    } catch (const std::exception &) {
        return {FILE_MISSING, nullptr, false}; /* The system cannot represent the name. */
    }
    return {FILE_MISSING, nullptr, false};
}
