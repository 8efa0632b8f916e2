/* The geometry section of a saved mesh. Every later release must read what any release wrote here. */
#ifndef VRC_MESH_SAVED_GEOMETRY_H
#define VRC_MESH_SAVED_GEOMETRY_H

#include "core/archive.h"
#include "mesh/mesh_internal.h"

/* A saved mesh whose header and checksum are right. */
typedef struct vrc_saved_mesh {
    vrc_mesh_kind kind;
    uint64_t saved_flags;
    vrc_build_desc options;      /* Valid. Its flags are the caller's and the saved ones. */
    vrc_archive geometry, cache; /* Each ends with its section. */
} vrc_saved_mesh;

/* How one kind of mesh is saved. */
typedef struct vrc_saved_kind {
    /* The archive may only be measuring. */
    void (*write)(vrc_archive *geometry, const vrc_mesh *mesh);
    /* Creates the mesh. VRC_ERROR_INVALID_ARGUMENT is reported as VRC_ERROR_FORMAT. */
    vrc_status (*load)(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error);
    bool has_cache; /* Whether saved_bvh.h writes its BVH. */
    uint64_t required_flags, allowed_flags;
} vrc_saved_kind;

/* NULL for an unknown kind. */
const vrc_saved_kind *vrc_find_saved_kind(uint32_t kind);

#endif
