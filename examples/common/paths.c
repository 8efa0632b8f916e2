#include "paths.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <windows.h>
#define realpath(path, out) _fullpath(out, path, 0)
#else
#include <dirent.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "util.h"

#define SLASHES "/\\"
#define MAX_PATH_LENGTH 4096

const char *path_name(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (strchr(SLASHES, *c)) name = c + 1;
    return name;
}

char *path_folder(const char *path)
{
    const int length = (int)(path_name(path) - path);
    if (length == 0) return format_string(".");
    return format_string("%.*s", length > 1 ? length - 1 : 1, path);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && equal_ignoring_case(dot, extension);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFDIR;
}

/* Whether an existing file is in or below a folder, with symbolic links resolved. */
static bool path_is_within(const char *path, const char *folder)
{
    char *inner = realpath(path, NULL), *outer = realpath(folder, NULL);
    const size_t length = outer ? strlen(outer) : 0;
    const bool is_within = inner && length && strncmp(inner, outer, length) == 0 &&
                           (strchr(SLASHES, outer[length - 1]) || strchr(SLASHES, inner[length]));
    free(outer);
    free(inner);
    return is_within;
}

char *executable_folder(void)
{
    char path[MAX_PATH_LENGTH] = "";
#if defined(_WIN32)
    if (GetModuleFileNameA(NULL, path, sizeof path - 1) == 0) return NULL;
#elif defined(__APPLE__)
    uint32_t size = sizeof path;
    if (_NSGetExecutablePath(path, &size) != 0) return NULL;
#else
    if (readlink("/proc/self/exe", path, sizeof path - 1) <= 0) return NULL;
#endif
    return path_folder(path);
}

/* The path of `name` in `folder`, spelt as the folder spells it. */
static char *join_in_any_case(const char *folder, const char *name)
{
    char *path = format_string("%s/%s", folder, name);
#ifndef _WIN32
    DIR *listing = access(path, F_OK) == 0 ? NULL : opendir(folder);
    if (!listing) return path;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!equal_ignoring_case(entry->d_name, name)) continue;
        free(path);
        path = format_string("%s/%s", folder, entry->d_name);
        break;
    }
    closedir(listing);
#endif
    return path;
}

static char *find_below(const char *folder, const char *relative)
{
    char *path = format_string("%s", folder);
    while (*(relative += strspn(relative, SLASHES))) {
        const size_t length = strcspn(relative, SLASHES);
        char *name = format_string("%.*s", (int)length, relative);
        char *deeper = join_in_any_case(path, name);
        free(name);
        free(path);
        path = deeper;
        relative += length;
    }
    if (path_is_file(path) && path_is_within(path, folder)) return path;
    free(path);
    return NULL;
}

char *find_texture_within(const char *folder, const char *name)
{
    if (strlen(name) >= MAX_PATH_LENGTH) return NULL;
    for (const char *tail = name; *(tail += strspn(tail, SLASHES ":")); tail += strcspn(tail, SLASHES ":")) {
        char *path = find_below(folder, tail);
        if (path) return path;
    }
    char *relative = format_string("textures/%s", path_name(name)), *path = find_below(folder, relative);
    free(relative);
    return path;
}

const char *read_whole_file(const char *path, void **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    struct stat status;
    if (stat(path, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    if (status.st_size > 1L << 30) return "it is over 1 GiB";
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    *bytes = allocate((size_t)status.st_size, 1);
    *size = fread(*bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return NULL;
}

const char *make_folder(const char *path)
{
    char *start = format_string("%s", path);
    int cause = ENOENT;
    for (size_t i = 1; i <= strlen(path); i++) {
        if (path[i] && path[i] != '/' && path[i] != '\\') continue;
        start[i] = '\0';
#ifdef _WIN32
        cause = _mkdir(start) == 0 ? 0 : errno;
#else
        cause = mkdir(start, 0777) == 0 ? 0 : errno;
#endif
        start[i] = path[i];
    }
    free(start);
    return path_is_folder(path) ? NULL : strerror(cause);
}
