/* One mesh from several vertex arrays, each with its own transform. */
#include "world/merge.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "math/affine.h"
#include "math/vec3.h"
#include "mesh/source.h"

vrc_status vrc_merge_triangles(uint64_t triangle_count, vrc_corner_writer *write, const void *source,
                               const vrc_build_desc *desc, vrc_mesh **out, vrc_error *error)
{
    vrc_build_desc options;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(desc, &options, sizeof options, "vrc_build_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(options.allocator, &allocator, error);
    if (status != VRC_OK) return status;
    if (triangle_count > VRC_MAX_TRIANGLES)
        return vrc_fail(error, VRC_ERROR_LIMIT, "a mesh holds at most %u triangles", VRC_MAX_TRIANGLES);

    vrc_vec3 *corners = vrc_allocate(&allocator, 3 * (size_t)triangle_count, sizeof *corners);
    if (!corners) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the parts' triangles");
    const vrc_mesh_desc mesh = {.struct_size = sizeof mesh,
                                .vertex_count = 3 * (uint32_t)triangle_count,
                                .triangle_count = (uint32_t)triangle_count,
                                .positions = corners,
                                .kernel = options.kernel,
                                .allocator = &allocator,
                                .tasks = options.tasks,
                                .flags = options.flags};
    status = write(source, corners, error);
    if (status == VRC_OK) status = vrc_mesh_create(&mesh, out, error);
    vrc_release(&allocator, corners);
    return status;
}

static vrc_status write_part(const vrc_mesh_part *part, vrc_vec3 *corners, vrc_error *error)
{
    const vrc_mesh_desc given = {.struct_size = sizeof given,
                                 .vertex_count = part->vertex_count,
                                 .triangle_count = part->triangle_count,
                                 .position_stride = part->position_stride,
                                 .positions = part->positions,
                                 .indices = part->indices,
                                 .index_size = part->index_size,
                                 .kernel = VRC_KERNEL_SCALAR};
    vrc_mesh_desc arrays;
    const vrc_status status = vrc_read_mesh_desc(&given, &arrays, error);
    if (status != VRC_OK) return status;
    if (part->transform && !has_affine_last_row(part->transform))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the transform's last row is not 0 0 0 1");

    const affine map = affine_from(part->transform);
    const bool is_mirrored = affine_determinant(&map) < 0;
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const vrc_triangle t = vrc_source_triangle(&arrays, i);
        const vrc_vec3 ordered[3] = {t.a, is_mirrored ? t.c : t.b, is_mirrored ? t.b : t.c};
        for (int k = 0; k < 3; k++, corners++) {
            *corners = d3_round(affine_point(&map, d3_from(ordered[k])));
            if (!v3_is_within(*corners, VRC_MAX_COORDINATE))
                return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT,
                                "the transform is not finite, or takes triangle %lu beyond 1e18",
                                (unsigned long)i);
        }
    }
    return VRC_OK;
}

typedef struct part_list {
    const vrc_mesh_part *parts;
    size_t count;
} part_list;

static vrc_status write_parts(const void *source, vrc_vec3 *corners, vrc_error *error)
{
    const part_list *list = source;
    for (size_t i = 0; i < list->count; i++) {
        const vrc_status status = write_part(&list->parts[i], corners, error);
        if (status != VRC_OK)
            return vrc_fail(error, status, "part %lu: %s", (unsigned long)i, error ? error->message : "");
        corners += 3 * (size_t)list->parts[i].triangle_count;
    }
    return VRC_OK;
}

vrc_status vrc_mesh_from_parts(const vrc_mesh_part *parts, size_t count, const vrc_build_desc *desc,
                               vrc_mesh **out, vrc_error *error)
{
    if (out) *out = NULL;
    if (count && !parts) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "parts is NULL");
    uint64_t triangle_count = 0;
    for (size_t i = 0; i < count; i++) triangle_count += parts[i].triangle_count;
    return vrc_merge_triangles(triangle_count, write_parts, &(part_list){parts, count}, desc, out, error);
}

const vrc_mesh_part *vrc_mesh_triangle_part(const vrc_mesh_part *parts, size_t count, uint32_t triangle,
                                            uint32_t *part_triangle)
{
    for (size_t i = 0; parts && i < count; triangle -= parts[i++].triangle_count) {
        if (triangle >= parts[i].triangle_count) continue;
        if (part_triangle) *part_triangle = triangle;
        return &parts[i];
    }
    return NULL;
}
