/* One mesh from all the parts of a model. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "math/affine.h"

#include <vrcollide/world.h>

static uint64_t count_triangles(const vrc_model *model)
{
    uint64_t count = 0;
    for (size_t i = 0; i < vrc_model_part_count(model); i++)
        count += vrc_model_part(model, i)->triangle_count;
    return count;
}

static void transform_corners(const vrc_model *model, vrc_vec3 *corners)
{
    for (size_t i = 0; i < vrc_model_part_count(model); i++) {
        const vrc_part *part = vrc_model_part(model, i);
        const affine to_model = affine_from(&part->transform);
        for (size_t corner = 0; corner < 3 * (size_t)part->triangle_count; corner++)
            *corners++ = d3_round(affine_point(&to_model, d3_from(part->positions[part->indices[corner]])));
    }
}

vrc_status vrc_mesh_from_model_with(const vrc_model *model, const vrc_build_desc *desc, vrc_mesh **out,
                                    vrc_error *error)
{
    if (out) *out = NULL;
    if (!model) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "model is NULL");
    vrc_build_desc options;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(desc, &options, sizeof options, "vrc_build_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(options.allocator, &allocator, error);
    if (status != VRC_OK) return status;

    const uint64_t count = count_triangles(model);
    if (count > VRC_MAX_TRIANGLES)
        return vrc_fail(error, VRC_ERROR_LIMIT, "a mesh holds at most %u triangles", VRC_MAX_TRIANGLES);
    vrc_vec3 *corners = vrc_allocate(&allocator, 3 * (size_t)count, sizeof *corners);
    if (!corners) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the model's triangles");
    transform_corners(model, corners);
    const vrc_mesh_desc mesh = {.struct_size = sizeof mesh,
                                .vertex_count = 3 * (uint32_t)count,
                                .triangle_count = (uint32_t)count,
                                .positions = corners,
                                .kernel = options.kernel,
                                .allocator = &allocator,
                                .tasks = options.tasks};
    status = vrc_mesh_create(&mesh, out, error);
    vrc_release(&allocator, corners);
    return status;
}

vrc_status vrc_mesh_from_model(const vrc_model *model, vrc_mesh **out, vrc_error *error)
{
    return vrc_mesh_from_model_with(model, NULL, out, error);
}

const vrc_part *vrc_model_triangle_part(const vrc_model *model, uint32_t triangle, uint32_t *part_triangle)
{
    for (size_t i = 0; i < vrc_model_part_count(model); i++) {
        const vrc_part *part = vrc_model_part(model, i);
        if (triangle < part->triangle_count) {
            if (part_triangle) *part_triangle = triangle;
            return part;
        }
        triangle -= part->triangle_count;
    }
    return NULL;
}
