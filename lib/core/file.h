/* Reading files by UTF-8 path on every system. Each failure's message starts with the path. */
#ifndef VRC_CORE_FILE_H
#define VRC_CORE_FILE_H

#include <stdio.h>
#include <vrcollide/core.h>

/* Opens a regular file in binary mode and gives its size. Folders, pipes and devices are refused. */
vrc_status vrc_open_file(const char *path, const vrc_allocator *allocator, FILE **file, uint64_t *size,
                         vrc_error *error);

/* Reads a whole file of at most max_size bytes into a block for vrc_release, and puts a NUL after it. */
vrc_status vrc_read_file(const char *path, const vrc_allocator *allocator, size_t max_size, char **bytes,
                         size_t *size, vrc_error *error);

/* Prefixes the error's message with "path: ". A long path is cut at its start, so that the cause fits. */
void vrc_error_prefix_path(vrc_error *error, const char *path);

/* The part of a path after its last `/` or `\`. */
const char *vrc_file_name(const char *path);

/* Whether a path ends in an extension, such as ".x", in either case. Give the extension in lower case. */
bool vrc_has_extension(const char *path, const char *extension);

#endif
