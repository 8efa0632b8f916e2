#include "world/path.h"

#include "core/memory.h"

#include <string.h>

static bool is_slash(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *path)
{
    const bool starts_with_letter = (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z';
    return is_slash(path[0]) || (starts_with_letter && path[1] == ':' && is_slash(path[2]));
}

/* The world's own path follows this system's rules, under which a backslash may be part of a name. */
static bool ends_folder(char c)
{
#ifdef _WIN32
    return is_slash(c);
#else
    return c == '/';
#endif
}

static size_t folder_length(const char *path)
{
    size_t length = path ? strlen(path) : 0;
    while (length > 0 && !ends_folder(path[length - 1])) length--;
    return length;
}

char *vrc_resolve_path(const vrc_allocator *allocator, const char *world_path, const char *written)
{
    const size_t folder = is_absolute(written) ? 0 : folder_length(world_path);
    char *path = vrc_allocate(allocator, folder + strlen(written) + 1, 1), *end = path;
    if (!path) return NULL;
    for (size_t i = 0; i < folder; i++) *end++ = (char)(ends_folder(world_path[i]) ? '/' : world_path[i]);
    for (int i = 0; i < 2 && is_slash(*written); i++, written++) *end++ = '/'; /* Two start a network path. */

    while (*written) {
        const size_t length = strcspn(written, "/\\");
        const bool is_folder = written[length] != '\0';
        if (length > 1 || (length == 1 && (written[0] != '.' || !is_folder))) {
            memcpy(end, written, length);
            end += length;
            if (is_folder) *end++ = '/';
        }
        written += length + is_folder;
    }
    *end = '\0';
    return path;
}

static bool is_component(const char *part, size_t length, const char *text)
{
    return length == strlen(text) && memcmp(part, text, length) == 0;
}

char *vrc_normalize_path(const vrc_allocator *allocator, const char *path)
{
    char *normalized = vrc_allocate(allocator, strlen(path) + 1, 1);
    if (!normalized) return NULL;
    size_t end = 0, fixed = 0; /* A ".." cannot remove a root or a leading "..". */
    for (const char *part = path; *part;) {
        const size_t name = strcspn(part, "/"), length = name + (part[name] == '/');
        const bool goes_up = is_component(part, length, "../");
        if (goes_up && end > fixed) {
            end--;
            while (end > fixed && normalized[end - 1] != '/') end--;
        } else if (!is_component(part, length, "./")) {
            memcpy(normalized + end, part, length);
            end += length;
            if (goes_up || name == 0 || (part == path && is_absolute(path))) fixed = end;
        }
        part += length;
    }
    normalized[end] = '\0';
    return normalized;
}
