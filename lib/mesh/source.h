/* Reading triangles from the caller's arrays, which may have any stride and alignment. */
#ifndef VRC_MESH_SOURCE_H
#define VRC_MESH_SOURCE_H

#include "core/compiler.h"

#include <string.h>
#include <vrcollide/mesh.h>

/* Copies the caller's descriptor, fills in its defaults, and checks every vertex and index. */
vrc_status vrc_read_mesh_desc(const vrc_mesh_desc *user, vrc_mesh_desc *desc, vrc_error *error);

/* Refuses unknown VRC_MESH_ bits, and those that do not go together. */
vrc_status vrc_check_mesh_flags(uint64_t flags, vrc_error *error);

VRC_INLINE uint32_t vrc_source_index(const vrc_mesh_desc *desc, size_t corner)
{
    const unsigned char *indices = desc->indices;
    if (!indices) return (uint32_t)corner;
    if (desc->index_size == sizeof(uint16_t)) {
        uint16_t small;
        memcpy(&small, indices + corner * sizeof small, sizeof small);
        return small;
    }
    uint32_t large;
    memcpy(&large, indices + corner * sizeof large, sizeof large);
    return large;
}

VRC_INLINE vrc_vec3 vrc_source_vertex(const vrc_mesh_desc *desc, size_t index)
{
    vrc_vec3 vertex;
    memcpy(&vertex, (const unsigned char *)desc->positions + index * desc->position_stride, sizeof vertex);
    return vertex;
}

VRC_INLINE vrc_triangle vrc_source_triangle(const vrc_mesh_desc *desc, size_t triangle)
{
    return (vrc_triangle){vrc_source_vertex(desc, vrc_source_index(desc, 3 * triangle)),
                          vrc_source_vertex(desc, vrc_source_index(desc, 3 * triangle + 1)),
                          vrc_source_vertex(desc, vrc_source_index(desc, 3 * triangle + 2))};
}

#endif
