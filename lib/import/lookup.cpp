/* Finds the files that a model names. It is C++ because std::filesystem resolves links on every system. */
#include "import/files.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <vector>

namespace fs = std::filesystem;

namespace
{

/* Longer names are refused by every system, and would cost time to follow. */
constexpr size_t MAX_NAME_LENGTH = 4096;

/* How many of a name's last folders are tried, when the whole name leads to nothing. */
constexpr size_t MAX_FOLDERS_KEPT = 8;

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

bool contains(const fs::path &folder, const fs::path &path)
{
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace

struct file_finder {
    std::vector<fs::path> allowed; /* The model's folder comes first. */

    /* For each folder that has been listed, its entries by their names in lower case. */
    std::map<fs::path, std::map<std::string, fs::path>> listings;

    explicit file_finder(const importer *im)
        : allowed{fs::canonical(fs::absolute(fs::u8path(im->path)).parent_path())}
    {
        for (const char *const *name = im->loader->desc.folders; name && *name; name++) {
            std::error_code error;
            fs::path folder = fs::canonical(fs::u8path(*name), error);
            if (!error) allowed.push_back(std::move(folder));
        }
    }

    /* The entry that has this name, or else the first that differs from it only in letter case. Empty if
     * none. */
    fs::path entry_named(const fs::path &folder, const fs::path &name)
    {
        std::error_code error;
        if (fs::exists(fs::symlink_status(folder / name, error))) return name;
        const auto [listing, is_new] = listings.try_emplace(fs::canonical(folder, error));
        for (fs::directory_iterator entry = is_new ? fs::directory_iterator(folder, error)
                                                   : fs::directory_iterator();
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            const fs::path found = entry->path().filename();
            fs::path &first = listing->second[lower_case(found.u8string())];
            if (first.empty() || found < first) first = found;
        }
        const auto match = listing->second.find(lower_case(name.u8string()));
        return match == listing->second.end() ? fs::path() : match->second;
    }

    candidate follow(const fs::path &start, const fs::path &name)
    {
        fs::path path = name.has_root_path() ? name.root_path() : start;
        bool exists = true;
        for (const fs::path &part : name.relative_path()) {
            const fs::path entry = exists ? entry_named(path, part) : fs::path();
            exists = !entry.empty();
            path /= exists ? entry : part;
        }
        std::error_code error;
        fs::path resolved = fs::canonical(path, error);
        exists = !error;
        if (!exists) resolved = path.lexically_normal();
        if (std::none_of(allowed.begin(), allowed.end(),
                         [&](const fs::path &f) { return contains(f, resolved); }))
            return {FILE_OUTSIDE, {}, exists};
        if (!exists) return {FILE_MISSING, {}, false};
        return {fs::is_regular_file(resolved, error) ? FILE_FOUND : FILE_NOT_REGULAR, resolved, true};
    }

    candidate find(std::string name)
    {
        std::replace(name.begin(), name.end(), '\\', '/');
        const fs::path path = fs::u8path(name);
        /* On Windows, even looking at //host/share would connect to that host. */
        const bool is_remote = name.compare(0, 2, "//") == 0 && path.has_root_name();
        candidate whole = is_remote ? candidate{FILE_OUTSIDE, {}, true} : follow(allowed[0], path);
        if (whole.exists) return whole;

        /* Models often keep the paths of their author's machine. */
        std::vector<fs::path> endings{"textures" / path.filename(), path.filename()};
        for (fs::path rest = path.relative_path().parent_path();
             !rest.empty() && endings.size() < 2 + MAX_FOLDERS_KEPT; rest = rest.parent_path())
            endings.push_back(rest.filename() / endings.back());
        for (auto ending = endings.rbegin(); ending != endings.rend(); ++ending)
            for (const fs::path &folder : allowed)
                if (candidate other = follow(folder, *ending); other.result == FILE_FOUND) return other;
        return whole;
    }
};

file_lookup vrc_import_find(importer *im, const char *name)
{
    const file_lookup missing = {FILE_MISSING, nullptr, false};
    if (std::strlen(name) > MAX_NAME_LENGTH) return missing;
    try {
        if (!im->finder) im->finder = new file_finder(im);
        const candidate found = im->finder->find(name);
        if (found.result != FILE_FOUND) return {found.result, nullptr, found.exists};
        const std::string path = found.path.u8string();
        void *copy = vrc_loader_alloc_scratch(im->loader, path.size() + 1, 1);
        if (!copy) return missing;
        return {FILE_FOUND, static_cast<const char *>(std::memcpy(copy, path.c_str(), path.size() + 1)),
                false};
    } catch (const std::bad_alloc &) {
        vrc_loader_stop(im->loader, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory to look for a file");
        return missing;
    } catch (const std::exception &) {
        return missing; /* The system cannot represent the name. */
    }
}

void vrc_import_end_lookups(importer *im)
{
    delete im->finder;
    im->finder = nullptr;
}
