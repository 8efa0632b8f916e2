/* Finding files. Every string returned is for free(). */
#ifndef COMMON_PATHS_H
#define COMMON_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/* The folder that holds `path`; "." for a bare name. */
char *path_folder(const char *path);

/* What follows the last slash of either kind. It points into `path`. */
const char *path_name(const char *path);

/* Whether `path` ends in an extension such as ".x", in any letter case. */
bool path_has_extension(const char *path, const char *extension);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);

/* Makes a folder and those above it, unless they exist. Returns NULL, or the cause of its failure. */
const char *make_folder(const char *path);

/* The folder of the running program, or NULL where the system does not tell. */
char *executable_folder(void);

/* Finds a texture in or below `folder`, or returns NULL. Authors leave either slash, any
 * letter case and their own absolute paths in such names, so shorter and shorter suffixes of the name are
 * tried below the folder, and then the bare name in a "textures" folder there. */
char *find_texture_within(const char *folder, const char *name);

/* Reads a regular file of up to 1 GiB into a block for free(). Returns NULL, or the cause of its failure. */
const char *read_whole_file(const char *path, void **bytes, size_t *size);

#endif
