#include "import/ifc/temporary_folder.h"

#include <filesystem>
#include <fstream>
#include <random>

#ifndef _WIN32
#include <stdlib.h>
#include <unistd.h>
#endif

namespace fs = std::filesystem;

namespace
{
struct temporary_folder {
    fs::path path; /* Empty if the folder could not be created. */

    temporary_folder()
    {
        std::error_code error;
        const fs::path parent = fs::canonical(fs::temp_directory_path(error), error);
        if (error) return;
#ifdef _WIN32
        /* Each user has a temporary folder of their own, and ours inherits its permissions. */
        fs::path name = parent / ("vrcollide-" + std::to_string(std::random_device()()));
        if (fs::create_directory(name, error)) path = std::move(name);
#else
        std::string name = parent / "vrcollide-XXXXXX";
        if (mkdtemp(name.data())) path = std::move(name);
#endif
    }

    ~temporary_folder()
    {
        std::error_code ignored;
        if (!path.empty()) fs::remove_all(path, ignored);
    }

    bool write(const char *name, const char *bytes, size_t size) const
    {
        std::ofstream file(path / name, std::ios::binary);
        file.write(bytes, static_cast<std::streamsize>(size));
        file.close();
        return !file.fail();
    }
};
} // namespace

bool vrc_with_temporary_folder(loader *l, const char *file_name, const char *bytes, size_t size,
                               void (*use)(void *context, const char *folder), void *context)
try {
    const temporary_folder folder;
    if (folder.path.empty() || !folder.write(file_name, bytes, size))
        return loader_fail(l, VRC_ERROR_IO, NO_LOCATION,
                           "cannot write to the folder for temporary files (TMPDIR)");
    use(context, folder.path.u8string().c_str());
    return loader_ok(l);
} catch (const std::exception &) {
    return loader_fail(l, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory for a temporary folder's path");
}
