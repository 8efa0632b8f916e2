#include "invariants.h"

#include "math/dvec3.h"

#include <string.h>

static bool are_finite(const float *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

static const char *check_vertices(const vrc_part *part)
{
    const size_t count = part->vertex_count;
    if (!count || !part->positions) return "a part has no vertex";
    if (!are_finite((const float *)part->positions, 3 * count)) return "a position is not finite";
    if (!are_finite(part->texcoords, 2 * count) || !are_finite(part->colors, 4 * count))
        return "a texture coordinate or a colour is not finite";
    if (!part->triangle_count) return part->indices || part->normals ? "points have indices or normals" : "";
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        if (part->indices[i] >= count) return "an index is out of range";
    for (size_t i = 0; i < count; i++)
        if (!(fabs(d3_length(d3_from(part->normals[i])) - 1) < 1e-5)) return "a normal is not of unit length";
    return "";
}

static const char *check_part(const vrc_model *model, const vrc_part *part)
{
    if (!part->name || !are_finite(part->transform.m, 16)) return "a part's name or transform is broken";
    if (part->frame != VRC_NO_FRAME && !vrc_model_frame(model, part->frame))
        return "a part's frame is missing";
    if (!part->material || vrc_model_material(model, part->material->index) != part->material)
        return "a part's material is not listed";
    if (!part->material->name || !part->material->texture) return "a material's string is NULL";
    return check_vertices(part);
}

const char *violated_invariant(const vrc_model *model)
{
    for (size_t i = 0; i < vrc_model_frame_count(model); i++) {
        const vrc_frame *frame = vrc_model_frame(model, i);
        if (frame->parent != VRC_NO_FRAME && frame->parent >= i) return "a frame comes before its parent";
        if (!frame->name || !are_finite(frame->transform.m, 16))
            return "a frame's name or transform is broken";
    }
    for (size_t i = 0; i < vrc_model_warning_count(model); i++)
        if (strpbrk(vrc_model_warning(model, i), "\r\n\x1b")) return "a warning is not one plain line";
    const char *broken = "";
    for (size_t i = 0; !*broken && i < vrc_model_part_count(model); i++)
        broken = check_part(model, vrc_model_part(model, i));
    return broken;
}
