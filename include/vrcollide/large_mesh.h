/** @file
 * Alternatives to building a mesh again: refitting a deformable mesh, and saving and loading any mesh. */
#ifndef VRCOLLIDE_LARGE_MESH_H
#define VRCOLLIDE_LARGE_MESH_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Gives the triangles of a VRC_MESH_DEFORMABLE mesh new positions, and refits its BVH. Queries then give the
 * same results as on a new mesh of those triangles. They become slower if neighbouring triangles move apart.
 *
 * This is an edit: no other thread may use the mesh, or a scene that places it, during the call. It allocates
 * nothing. Afterwards call vrc_scene_set_mesh() for each instance of the mesh. Until then, that scene's
 * queries may miss the instance.
 *
 * @param mesh   Unchanged on failure.
 * @param desc   As for vrc_mesh_create(), with the mesh's triangle count. Its triangle i replaces the mesh's
 *               triangle i. The mesh keeps its kernel, allocator and flags. `tasks` is used.
 * @param error  May be NULL.
 * @return       VRC_OK, or VRC_ERROR_INVALID_ARGUMENT, _LIMIT or _UNSUPPORTED.
 * @since 1.1
 */
VRC_API vrc_status vrc_mesh_refit(vrc_mesh *mesh, const vrc_mesh_desc *desc, vrc_error *error);

#ifdef __cplusplus
}
#endif
#endif
