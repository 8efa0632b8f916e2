#include "mesh/source.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/processor.h"
#include "math/vec3.h"

static vrc_status check_layout(const vrc_mesh_desc *desc, vrc_error *error)
{
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    if (desc->triangle_count > VRC_MAX_TRIANGLES)
        return vrc_fail(error, VRC_ERROR_LIMIT, "%lu triangles are more than the %lu that a mesh holds",
                        (unsigned long)desc->triangle_count, (unsigned long)VRC_MAX_TRIANGLES);
    if (desc->position_stride < sizeof(vrc_vec3))
        return vrc_fail(error, invalid, "position_stride is %lu, less than the 12 bytes of a position",
                        (unsigned long)desc->position_stride);
    if (desc->index_size != sizeof(uint16_t) && desc->index_size != sizeof(uint32_t))
        return vrc_fail(error, invalid, "index_size is %lu bytes, not 2 or 4",
                        (unsigned long)desc->index_size);
    if (desc->vertex_count && !desc->positions) return vrc_fail(error, invalid, "positions is NULL");
    if (!desc->indices && desc->vertex_count / 3 < desc->triangle_count)
        return vrc_fail(error, invalid, "without indices, %lu triangles need %lu vertices, but there are %lu",
                        (unsigned long)desc->triangle_count, 3ul * desc->triangle_count,
                        (unsigned long)desc->vertex_count);
    if (desc->tasks && !desc->tasks->run) return vrc_fail(error, invalid, "tasks has no run function");
    return VRC_OK;
}

vrc_status vrc_check_mesh_flags(uint64_t flags, vrc_error *error)
{
    if (flags & ~(uint64_t)(VRC_MESH_SOLID | VRC_MESH_COMPACT | VRC_MESH_DEFORMABLE))
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "flags has a bit that needs a newer libvrcollide");
    if (flags & VRC_MESH_DEFORMABLE && flags != VRC_MESH_DEFORMABLE)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "a %s mesh cannot have VRC_MESH_DEFORMABLE",
                        flags & VRC_MESH_SOLID ? "solid" : "compact");
    return VRC_OK;
}

/* Whether each of `count` words is at most `limit` after masking. The loop has no exit, so it is vectorised.
 */
VRC_INLINE bool are_words_within(const void *words, size_t count, uint32_t mask, uint32_t limit)
{
    uint32_t above = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const unsigned char *)words + i * sizeof word, sizeof word);
        above |= (word & mask) > limit;
    }
    return !above;
}

static vrc_status check_vertices(const vrc_mesh_desc *desc, vrc_error *error)
{
    /* Without the sign, floats have the order of their bits, with the NaNs last. */
    uint32_t limit;
    memcpy(&limit, &(float){VRC_MAX_COORDINATE}, sizeof limit);
    if (desc->position_stride == sizeof(vrc_vec3) &&
        are_words_within(desc->positions, 3 * (size_t)desc->vertex_count, INT32_MAX, limit))
        return VRC_OK;
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const vrc_vec3 vertex = vrc_source_vertex(desc, i);
        if (v3_is_within(vertex, VRC_MAX_COORDINATE)) continue;
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "vertex %lu %s", (unsigned long)i,
                        v3_is_finite(vertex) ? "has a coordinate beyond 1e18"
                                             : "is not finite (NaN or infinite)");
    }
    return VRC_OK;
}

static vrc_status check_indices(const vrc_mesh_desc *desc, vrc_error *error)
{
    if (!desc->indices) return VRC_OK;
    if (desc->index_size == sizeof(uint32_t) && desc->vertex_count &&
        are_words_within(desc->indices, 3 * (size_t)desc->triangle_count, UINT32_MAX, desc->vertex_count - 1))
        return VRC_OK;
    for (size_t corner = 0; corner < 3 * (size_t)desc->triangle_count; corner++) {
        const uint32_t index = vrc_source_index(desc, corner);
        if (index < desc->vertex_count) continue;
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT,
                        "triangle %lu has index %lu, which is out of range: there are %lu vertices",
                        (unsigned long)(corner / 3), (unsigned long)index, (unsigned long)desc->vertex_count);
    }
    return VRC_OK;
}

vrc_status vrc_read_mesh_desc(const vrc_mesh_desc *user, vrc_mesh_desc *desc, vrc_error *error)
{
    if (!user) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "desc is NULL");
    vrc_status status = vrc_read_desc(user, desc, sizeof *desc, "vrc_mesh_desc", error);
    if (status != VRC_OK) return status;
    if (!desc->position_stride) desc->position_stride = sizeof(vrc_vec3);
    if (!desc->index_size) desc->index_size = sizeof(uint32_t);

    status = check_layout(desc, error);
    if (status == VRC_OK) status = vrc_check_mesh_flags(desc->flags, error);
    if (status == VRC_OK) status = vrc_choose_kernel(&desc->kernel, error);
    if (status == VRC_OK) status = check_vertices(desc, error);
    if (status == VRC_OK) status = check_indices(desc, error);
    return status;
}
