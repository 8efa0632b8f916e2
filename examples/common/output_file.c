#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): the C library's switch for realpath. */
#endif

#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define fsync _commit
#define realpath(path, out) _fullpath(out, path, 0)
#else
#include <unistd.h>
#define O_BINARY 0
#endif

enum { MAX_PATH_LENGTH = 4096, MAX_SIGNATURE = 64, WRITABLE = 2 };

/* The length of a path's folder, with its slash. */
static int folder_length(const char *path)
{
    size_t length = strlen(path);
#ifdef _WIN32
    while (length > 0 && !strchr("/\\:", path[length - 1])) length--;
#else
    while (length > 0 && path[length - 1] != '/') length--;
#endif
    return (int)length;
}

static const char *check_content(const char *path, const output_kind *kind)
{
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    char start[MAX_SIGNATURE];
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    for (const char *const *signature = kind->signatures; *signature; signature++)
        if (size >= strlen(*signature) && memcmp(start, *signature, strlen(*signature)) == 0) return NULL;
    return kind->refusal;
}

const char *output_check(const char *path, const output_kind *kind)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT || !*path) return strerror(errno);
        char folder[MAX_PATH_LENGTH];
        snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
        return access(folder, WRITABLE) == 0 ? NULL : strerror(errno);
    }
    if ((status.st_mode & S_IFMT) == S_IFDIR) return strerror(EISDIR);
    if (access(path, WRITABLE) != 0) return strerror(errno);
    return (status.st_mode & S_IFMT) == S_IFREG && status.st_size > 0 ? check_content(path, kind) : NULL;
}

static const char *write_and_close(FILE *file, const void *bytes, size_t size, bool is_regular)
{
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size then fails the write, and does not end the program. */
#endif
    const bool is_written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                            (!is_regular || fsync(fileno(file)) == 0);
    const int cause = errno;
    if (fclose(file) != 0 && is_written) return strerror(errno);
    return is_written ? NULL : strerror(cause);
}

static FILE *create_beside(const char *target, char name[MAX_PATH_LENGTH])
{
    for (unsigned attempt = 0; attempt < 1000; attempt++) {
        if (snprintf(name, MAX_PATH_LENGTH, "%.*s.saving-%u", folder_length(target), target, attempt) >=
            MAX_PATH_LENGTH) {
            errno = ENAMETOOLONG;
            break;
        }
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
        if (descriptor >= 0) return fdopen(descriptor, "wb");
        if (errno != EEXIST) break;
    }
    return NULL;
}

static const char *move_over(const char *temporary, const char *target)
{
#ifdef _WIN32
    return MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING) ? NULL : "it cannot be replaced";
#else
    struct stat old;
    if (stat(target, &old) == 0)
        (void)chmod(temporary, old.st_mode & 0777); /* Some file systems have no modes. */
    return rename(temporary, target) == 0 ? NULL : strerror(errno);
#endif
}

static const char *replace(const char *target, const void *bytes, size_t size)
{
    char temporary[MAX_PATH_LENGTH];
    FILE *file = create_beside(target, temporary);
    if (!file) return strerror(errno);
    const char *failure = write_and_close(file, bytes, size, true);
    if (!failure) failure = move_over(temporary, target);
    if (failure) remove(temporary);
    return failure;
}

const char *output_save(const char *path, const output_kind *kind, const void *bytes, size_t size)
{
    const char *failure = output_check(path, kind);
    if (failure) return failure;
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & S_IFMT) != S_IFREG) {
        FILE *stream = fopen(path, "wb");
        return stream ? write_and_close(stream, bytes, size, false) : strerror(errno);
    }
    char *resolved = realpath(path, NULL);
    failure = replace(resolved ? resolved : path, bytes, size);
    free(resolved);
    return failure;
}
