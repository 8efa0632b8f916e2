/** @file
 * Alternatives to building a mesh again: refitting a deformable mesh, and saving and loading any mesh. */
#ifndef VRCOLLIDE_SAVED_MESH_H
#define VRCOLLIDE_SAVED_MESH_H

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

/**
 * Saves a mesh of any kind, with its flags and its BVH. docs/saved-meshes.md describes the bytes. Meshes that
 * one release built from equal geometry and flags, on one kernel, give equal bytes. Allocates nothing.
 *
 * @param mesh      Other threads may query it meanwhile.
 * @param bytes     Needs no alignment. It is written only if it is not NULL and the whole result fits.
 * @param capacity  The size of `bytes`.
 * @return          The size needed. Zero if `mesh` is NULL, or if the size does not fit in a size_t.
 * @since 1.1
 */
VRC_API size_t vrc_mesh_save(const vrc_mesh *mesh, void *bytes, size_t capacity);

/**
 * Loads a mesh that vrc_mesh_save() wrote, on any system, in this or an earlier release. It gives the same
 * results as the original. If the saved BVH does not suit this release or kernel, a new one is built.
 *
 * The bytes need not be trusted. Damage is an error, any mesh that loads is safe to query, and the memory
 * used is proportional to `size`.
 *
 * @param bytes  Needs no alignment, and is not needed after the call.
 * @param size   Exactly what vrc_mesh_save() returned.
 * @param desc   May be NULL. Its flags are added to the saved ones.
 * @param out    Receives the mesh, or NULL on failure.
 * @param error  May be NULL.
 * @return       VRC_OK, or VRC_ERROR_FORMAT, _UNSUPPORTED, _INVALID_ARGUMENT, _LIMIT or _OUT_OF_MEMORY.
 * @since 1.1
 */
VRC_API vrc_status vrc_mesh_load_memory(const void *bytes, size_t size, const vrc_build_desc *desc,
                                        vrc_mesh **out, vrc_error *error);

#ifdef __cplusplus
}
#endif
#endif
