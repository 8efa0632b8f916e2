/* The paths that a .world file names. */
#ifndef VRC_WORLD_PATH_H
#define VRC_WORLD_PATH_H

#include <vrcollide/core.h>

/* Resolves `written` against the folder of `world_path`, which may be NULL. The result uses / as its
 * separator, and drops redundant "./" and doubled slashes from `written`. Free it with vrc_release. NULL when
 * there is no memory. */
char *vrc_resolve_path(const vrc_allocator *allocator, const char *world_path, const char *written);

/* Removes "folder/.." pairs from a resolved path, and allocates the result in the same way. Use it to compare
 * paths and never to open them: after a symbolic link, ".." may lead elsewhere. */
char *vrc_normalize_path(const vrc_allocator *allocator, const char *path);

#endif
