#include "model_materials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "glass.h"
#include "model_file.h"
#include "paths.h"
#include "util.h"

/* Sorts materials so that those which share a texture are neighbours. */
static int by_texture(const void *first, const void *second)
{
    const vrc_material *a = *(const vrc_material *const *)first, *b = *(const vrc_material *const *)second;
    if (a->texture_data != b->texture_data)
        return COMPARE((uintptr_t)a->texture_data, (uintptr_t)b->texture_data);
    return strcmp(*a->texture_path ? a->texture_path : a->texture,
                  *b->texture_path ? b->texture_path : b->texture);
}

static texture load_texture(const vrc_material *m, const char *model_path)
{
    if (m->texture_data) return texture_decode(m->texture_data, m->texture_size, m->texture);
    if (!m->texture[0]) return (texture){0};
    char *path = model_texture_path(m, model_path);
    const texture t = texture_or_placeholder(path);
    free(path);
    return t;
}

bool means_zeros(const char *path)
{
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

static void set_alpha_mode(material *result, const vrc_material *m)
{
    if (m->alpha_mode == VRC_ALPHA_BLEND) return;
    result->is_masked = true;
    if (m->alpha_mode == VRC_ALPHA_MASK) result->cutoff = m->alpha_cutoff / fmaxf(m->color[3], 1e-6f);
    result->color.a = 1;
}

static material convert_material(const vrc_material *m, texture t, bool keeps_zeros)
{
    material result = {.color = rgba(m->color[0], m->color[1], m->color[2], m->color[3]),
                       .texture = t,
                       .emissive = rgb(m->emissive[0], m->emissive[1], m->emissive[2]),
                       .specular = m->shininess > 1 ? clamp(m->specular[1], 0, 1) / 2 : 0};
    /* Exporters leave the colour black where a texture or a glow is meant to replace it. */
    if (m->color[0] + m->color[1] + m->color[2] < 0.02f) {
        const color shown = t.id && !keeps_zeros ? WHITE : result.emissive;
        result.color = rgba(shown.r, shown.g, shown.b, result.color.a);
    }
    /* Some write an alpha of zero for every material. Treat that as opaque. */
    if (result.color.a <= 0 && !keeps_zeros) result.color.a = 1;
    set_alpha_mode(&result, m);
    if (result.color.a > 0.9f && !t.id && names_glass(m->name)) result.color.a = GLASS_ALPHA;
    return result;
}

material *convert_materials(const renderer *r, const vrc_model *model, const char *path)
{
    const size_t count = vrc_model_material_count(model);
    const vrc_material **order = allocate(count, sizeof(const vrc_material *));
    for (size_t i = 0; i < count; i++) order[i] = vrc_model_material(model, i);
    qsort(order, count, sizeof(const vrc_material *), by_texture);

    material *materials = allocate(count, sizeof *materials);
    texture t = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_texture(&order[i - 1], &order[i]) != 0) t = load_texture(order[i], path);
        materials[order[i]->index] = convert_material(order[i], t, means_zeros(path));
        upload_yield(r);
    }
    free(order);
    return materials;
}
