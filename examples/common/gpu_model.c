#include "gpu_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model_file.h"
#include "paths.h"
#include "util.h"

/* A part or a material, sorted so that those which share their data are neighbours. */
typedef struct sort_key {
    const void *data, *more_data;
    const char *name;
    size_t index;
} sort_key;

static int compare_addresses(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int compare_keys(const void *first, const void *second)
{
    const sort_key *a = first, *b = second;
    if (a->data != b->data) return compare_addresses(a->data, b->data);
    if (a->more_data != b->more_data) return compare_addresses(a->more_data, b->more_data);
    return strcmp(a->name, b->name);
}

static texture load_texture(const vrc_material *m, const char *model_path)
{
    if (m->texture_data) return texture_decode(m->texture_data, m->texture_size, m->texture);
    if (!m->texture[0]) return (texture){0};
    char *path = model_texture_path(m, model_path);
    const texture t = texture_or_placeholder(path, model_path, m->texture);
    free(path);
    return t;
}

/* Exporters of the older formats write zeros for colours that they do not use. In glTF a zero is meant. */
static bool means_zeros(const char *path)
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
    return result;
}

static material *convert_materials(const renderer *r, const vrc_model *model, const char *path)
{
    const size_t count = vrc_model_material_count(model);
    sort_key *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const vrc_material *m = vrc_model_material(model, i);
        order[i] = (sort_key){m->texture_data, NULL, *m->texture_path ? m->texture_path : m->texture, i};
    }
    qsort(order, count, sizeof *order, compare_keys);

    material *materials = allocate(count, sizeof *materials);
    texture t = {0};
    for (size_t i = 0; i < count; i++) {
        const vrc_material *m = vrc_model_material(model, order[i].index);
        if (i == 0 || compare_keys(&order[i - 1], &order[i]) != 0) t = load_texture(m, path);
        materials[order[i].index] = convert_material(m, t, means_zeros(path));
        upload_progress(r, (float)(i + 1) / (float)count / 2);
    }
    free(order);
    return materials;
}

/* Exporters that do not use vertex colours often leave them, or their alpha, all zero. */
static void copy_colors(geometry *g, const float *colors, bool keeps_zeros)
{
    bool has_color = keeps_zeros, has_alpha = keeps_zeros;
    for (size_t i = 0; i < g->vertex_count; i++) {
        has_color |= colors[4 * i] + colors[4 * i + 1] + colors[4 * i + 2] > 0;
        has_alpha |= colors[4 * i + 3] > 0;
    }
    for (size_t i = 0; has_color && i < g->vertex_count; i++, colors += 4)
        g->vertices[i].color = rgba(colors[0], colors[1], colors[2], has_alpha ? colors[3] : 1);
}

static gpu_mesh *upload_part(renderer *r, const vrc_part *part, bool keeps_zeros)
{
    geometry g = {0};
    for (size_t i = 0; i < part->vertex_count; i++) {
        const bool is_mapped = part->texcoords && part->indices;
        geometry_vertex(&g, part->positions[i], part->normals ? part->normals[i] : (vrc_vec3){0, 1, 0},
                        is_mapped ? part->texcoords[2 * i] : 0, is_mapped ? part->texcoords[2 * i + 1] : 0);
    }
    if (part->colors) copy_colors(&g, part->colors, keeps_zeros);
    for (size_t i = 0; part->indices && i < part->triangle_count; i++)
        geometry_triangle(&g, part->indices[3 * i], part->indices[3 * i + 1], part->indices[3 * i + 2]);

    gpu_mesh *mesh = upload_geometry(r, &g);
    geometry_free(&g);
    return mesh;
}

gpu_model upload_model(renderer *r, const vrc_model *model, const char *path)
{
    for (size_t i = 0; i < vrc_model_warning_count(model); i++)
        warn("%s: %s", path, vrc_model_warning(model, i));

    const size_t count = vrc_model_part_count(model);
    sort_key *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const vrc_part *part = vrc_model_part(model, i);
        order[i] = (sort_key){part->positions, part->indices, "", i};
    }
    qsort(order, count, sizeof *order, compare_keys);

    material *materials = convert_materials(r, model, path);
    const gpu_model result = {allocate(count, sizeof(gpu_part)), count};
    gpu_mesh *mesh = NULL;
    for (size_t i = 0; i < count; i++) {
        const vrc_part *part = vrc_model_part(model, order[i].index);
        if (i == 0 || compare_keys(&order[i - 1], &order[i]) != 0)
            mesh = upload_part(r, part, means_zeros(path));
        result.parts[order[i].index] = (gpu_part){mesh, part->transform, materials[part->material->index]};
        upload_progress(r, (1 + (float)(i + 1) / (float)count) / 2);
    }
    free(materials);
    free(order);
    return result;
}

gpu_mesh *upload_collision_mesh(renderer *r, const vrc_mesh *mesh)
{
    geometry g = {0};
    geometry_mesh(&g, mesh);
    gpu_mesh *copy = upload_geometry(r, &g);
    geometry_free(&g);
    return copy;
}

void draw_model(renderer *r, const gpu_model *model, const vrc_mat4 *transform, color tint)
{
    for (size_t i = 0; i < model->part_count; i++) {
        const gpu_part *part = &model->parts[i];
        const vrc_mat4 placed = transform ? vrc_mat4_multiply(transform, &part->transform) : part->transform;
        material m = part->material;
        m.color = rgba(m.color.r * tint.r, m.color.g * tint.g, m.color.b * tint.b, m.color.a * tint.a);
        draw_mesh(r, part->mesh, &placed, m);
    }
}

void gpu_model_free(gpu_model *model)
{
    free(model->parts);
    *model = (gpu_model){0};
}
