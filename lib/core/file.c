/* Lets 32-bit systems open files of over 2 GiB. */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier): the C library's own switch. */

#include "core/file.h"

#include "core/error.h"
#include "core/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

/* Returns an errno value for anything but a regular file. Call it before opening, because opening a pipe
 * blocks until there is a writer. */
static int check_kind(bool is_regular, bool is_folder)
{
    return is_regular ? 0 : is_folder ? EISDIR : ENODEV;
}

#ifdef _WIN32
static int open_native(const char *path, const vrc_allocator *allocator, FILE **file, uint64_t *size)
{
    const int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (length <= 0) return EILSEQ;
    wchar_t *wide = vrc_allocate(allocator, (size_t)length, sizeof *wide);
    if (!wide) return ENOMEM;
    MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, length);

    struct __stat64 info;
    int code = _wstat64(wide, &info) ? errno : 0;
    if (!code) code = check_kind((info.st_mode & _S_IFMT) == _S_IFREG, (info.st_mode & _S_IFMT) == _S_IFDIR);
    if (!code) {
        *size = (uint64_t)info.st_size;
        *file = _wfopen(wide, L"rb");
        if (!*file) code = errno;
    }
    vrc_release(allocator, wide);
    return code;
}
#else
static int open_native(const char *path, const vrc_allocator *allocator, FILE **file, uint64_t *size)
{
    (void)allocator;
    struct stat info;
    if (stat(path, &info) != 0) return errno;
    const int code = check_kind(S_ISREG(info.st_mode), S_ISDIR(info.st_mode));
    if (code) return code;
    *size = (uint64_t)info.st_size;
    *file = fopen(path, "rb");
    return *file ? 0 : errno;
}
#endif

/* strerror need not be thread-safe, and its text depends on the locale. */
static const char *describe(int code)
{
    switch (code) {
    case ENOENT:
    case ENOTDIR: return "no such file";
    case EISDIR: return "is a folder, not a file";
    case ENODEV: return "is a pipe or a device, not a file";
    case EACCES: return "no permission to read it";
    case ENAMETOOLONG: return "the path is too long";
    case EILSEQ: return "the path is not UTF-8";
    case EMFILE:
    case ENFILE: return "too many files are open";
    case ENOMEM: return "no memory to open it";
    default: return "cannot be opened";
    }
}

vrc_status vrc_open_file(const char *path, const vrc_allocator *allocator, FILE **file, uint64_t *size,
                         vrc_error *error)
{
    *file = NULL;
    *size = 0;
    if (!path) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the path is NULL");
    if (!*path) return vrc_fail(error, VRC_ERROR_IO, "the path is empty");
    const int code = open_native(path, allocator, file, size);
    if (*file) return VRC_OK;
    const vrc_status status = code == ENOMEM ? VRC_ERROR_OUT_OF_MEMORY : VRC_ERROR_IO;
    vrc_set_error(error, status, "%s", describe(code));
    vrc_error_prefix_path(error, path);
    return status;
}

static vrc_status read_all(FILE *file, uint64_t size, const vrc_allocator *allocator, size_t max_size,
                           char **bytes, vrc_error *error)
{
    if (size > max_size || size >= SIZE_MAX)
        return vrc_fail(error, VRC_ERROR_LIMIT, "the file has %llu bytes, and the limit is %llu",
                        (unsigned long long)size, (unsigned long long)max_size);
    char *block = vrc_allocate(allocator, (size_t)size + 1, 1);
    if (!block) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory to read it");
    if (fread(block, 1, (size_t)size, file) != size) {
        vrc_release(allocator, block);
        return vrc_fail(error, VRC_ERROR_IO, "cannot be read to its end");
    }
    block[size] = '\0';
    *bytes = block;
    return VRC_OK;
}

vrc_status vrc_read_file(const char *path, const vrc_allocator *allocator, size_t max_size, char **bytes,
                         size_t *size, vrc_error *error)
{
    *bytes = NULL;
    *size = 0;
    FILE *file;
    uint64_t file_size;
    vrc_status status = vrc_open_file(path, allocator, &file, &file_size, error);
    if (status != VRC_OK) return status;
    status = read_all(file, file_size, allocator, max_size, bytes, error);
    fclose(file);
    if (status == VRC_OK)
        *size = (size_t)file_size;
    else
        vrc_error_prefix_path(error, path);
    return status;
}

void vrc_error_prefix_path(vrc_error *error, const char *path)
{
    enum { MIN_TAIL = 40 };
    if (!error) return;
    const size_t used = strlen(error->message) + sizeof "...: ";
    const size_t available =
        used + MIN_TAIL < sizeof error->message ? sizeof error->message - used : MIN_TAIL;
    const size_t length = strlen(path);
    const char *tail = length > available ? path + length - available : path;
    while (tail != path && ((unsigned char)*tail & 0xc0) == 0x80)
        tail++; /* Skips UTF-8 continuation bytes. */

    const vrc_error cause = *error;
    vrc_set_error(error, cause.status, "%s%s: %s", tail == path ? "" : "...", tail, cause.message);
    error->line = cause.line;
    error->offset = cause.offset;
}

const char *vrc_file_name(const char *path)
{
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\') path = c + 1;
    return path;
}

bool vrc_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), wanted = strlen(extension);
    if (length < wanted) return false;
    for (const char *c = path + length - wanted; *c; c++, extension++)
        if ((*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c) != *extension) return false;
    return true;
}
