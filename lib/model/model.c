#include "model/model_internal.h"

#include "core/memory.h"
#include "math/affine.h"
#include "math/vec3.h"

void vrc_model_destroy(vrc_model *model)
{
    if (!model) return;
    vrc_arena_clear(&model->memory, &model->allocator);
    vrc_release(&model->allocator, model);
}

size_t vrc_model_part_count(const vrc_model *model) { return model ? model->part_count : 0; }
size_t vrc_model_frame_count(const vrc_model *model) { return model ? model->frame_count : 0; }
size_t vrc_model_material_count(const vrc_model *model) { return model ? model->material_count : 0; }
size_t vrc_model_warning_count(const vrc_model *model) { return model ? model->warning_count : 0; }

const vrc_part *vrc_model_part(const vrc_model *model, size_t index)
{
    return index < vrc_model_part_count(model) ? &model->parts[index] : NULL;
}

const vrc_frame *vrc_model_frame(const vrc_model *model, size_t index)
{
    return index < vrc_model_frame_count(model) ? &model->frames[index] : NULL;
}

const vrc_material *vrc_model_material(const vrc_model *model, size_t index)
{
    return index < vrc_model_material_count(model) ? model->materials[index] : NULL;
}

const char *vrc_model_warning(const vrc_model *model, size_t index)
{
    return index < vrc_model_warning_count(model) ? model->warnings[index] : NULL;
}

vrc_aabb vrc_model_bounds(const vrc_model *model)
{
    vrc_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t p = 0; p < vrc_model_part_count(model); p++) {
        const vrc_part *part = &model->parts[p];
        const affine transform = affine_from(&part->transform);
        const size_t count = part->indices ? 3 * (size_t)part->triangle_count : part->vertex_count;
        for (size_t i = 0; i < count; i++) {
            const vrc_vec3 local = part->positions[part->indices ? part->indices[i] : i];
            const vrc_vec3 point = d3_round(affine_point(&transform, d3_from(local)));
            box.min = v3_min(box.min, point);
            box.max = v3_max(box.max, point);
        }
    }
    return box;
}

double vrc_model_unit(const vrc_model *model) { return model ? model->unit : 0; }

void vrc_model_offset(const vrc_model *model, double offset[3])
{
    for (int i = 0; offset && i < 3; i++) offset[i] = model ? model->offset[i] : 0;
}
