/* One mesh from all or some of a model's parts. */
#include "core/error.h"
#include "math/affine.h"
#include "world/merge.h"

typedef struct selection {
    const vrc_model *model;
    const uint32_t *parts; /* NULL for the first `count`. */
    size_t count;
} selection;

static const vrc_part *part_at(const selection *chosen, size_t index)
{
    return vrc_model_part(chosen->model, chosen->parts ? chosen->parts[index] : index);
}

static vrc_status write_corners(const void *source, vrc_vec3 *corners, vrc_error *error)
{
    (void)error;
    const selection *chosen = source;
    for (size_t i = 0; i < chosen->count; i++) {
        const vrc_part *part = part_at(chosen, i);
        const affine to_model = affine_from(&part->transform);
        for (size_t corner = 0; corner < 3 * (size_t)part->triangle_count; corner++)
            *corners++ = d3_round(affine_point(&to_model, d3_from(part->positions[part->indices[corner]])));
    }
    return VRC_OK;
}

static vrc_status build(const selection *chosen, const vrc_build_desc *desc, vrc_mesh **out, vrc_error *error)
{
    if (out) *out = NULL;
    if (!chosen->model) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "model is NULL");
    uint64_t triangle_count = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        const vrc_part *part = part_at(chosen, i);
        if (!part)
            return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT,
                            "parts[%lu] is out of range: the model has %lu parts", (unsigned long)i,
                            (unsigned long)vrc_model_part_count(chosen->model));
        triangle_count += part->triangle_count;
    }
    return vrc_merge_triangles(triangle_count, write_corners, chosen, desc, out, error);
}

vrc_status vrc_mesh_from_model_parts(const vrc_model *model, const uint32_t *parts, size_t count,
                                     const vrc_build_desc *desc, vrc_mesh **out, vrc_error *error)
{
    if (out) *out = NULL;
    if (count && !parts) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "parts is NULL");
    return build(&(selection){model, parts, count}, desc, out, error);
}

vrc_status vrc_mesh_from_model_with(const vrc_model *model, const vrc_build_desc *desc, vrc_mesh **out,
                                    vrc_error *error)
{
    return build(&(selection){model, NULL, vrc_model_part_count(model)}, desc, out, error);
}

vrc_status vrc_mesh_from_model(const vrc_model *model, vrc_mesh **out, vrc_error *error)
{
    return vrc_mesh_from_model_with(model, NULL, out, error);
}

static const vrc_part *find_part(const selection *chosen, uint32_t triangle, uint32_t *part_triangle)
{
    for (size_t i = 0; i < chosen->count; i++) {
        const vrc_part *part = part_at(chosen, i);
        if (!part) break;
        if (triangle < part->triangle_count) {
            if (part_triangle) *part_triangle = triangle;
            return part;
        }
        triangle -= part->triangle_count;
    }
    return NULL;
}

const vrc_part *vrc_model_triangle_part(const vrc_model *model, uint32_t triangle, uint32_t *part_triangle)
{
    return find_part(&(selection){model, NULL, vrc_model_part_count(model)}, triangle, part_triangle);
}

const vrc_part *vrc_model_triangle_part_among(const vrc_model *model, const uint32_t *parts, size_t count,
                                              uint32_t triangle, uint32_t *part_triangle)
{
    return parts ? find_part(&(selection){model, parts, count}, triangle, part_triangle) : NULL;
}
