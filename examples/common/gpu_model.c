/* The parts of a building are too many to draw one by one, and some are too large to cull. So the opaque
 * triangles of each material are merged, and then split by position into chunks. */
#include "gpu_model.h"

#include <math.h>
#include <stdlib.h>

#include "glass.h"
#include "model_materials.h"
#include "util.h"

#define CHUNK_TRIANGLES 512

/* The cosine of 40 degrees. A normal farther from its face's is wrong, or smoothed across a sharp edge.
 * Textured faces keep theirs, because foliage has such normals on purpose. */
#define MIN_NORMAL_COSINE 0.766f

typedef struct face {
    uint32_t part, triangle;
    float center[3];
} face;

typedef struct face_list {
    face *items;
    size_t count, capacity;
    double area;
    size_t material;
} face_list;

typedef struct source_part {
    size_t first_vertex; /* Among those of all parts. */
    bool has_color, has_alpha, is_translucent;
} source_part;

typedef struct uploader {
    renderer *renderer;
    const vrc_model *model;
    source_part *parts;
    /* For each vertex of the model, its latest number among the vertices of all chunks, counted from 1. */
    size_t *numbers, vertices_done;
    geometry chunk;
    gpu_model result;
    size_t capacity;
} uploader;

static void describe_parts(uploader *u, bool keeps_zeros)
{
    u->parts = allocate(vrc_model_part_count(u->model), sizeof *u->parts);
    size_t vertex_count = 0;
    const vrc_part *part;
    for (size_t i = 0; (part = vrc_model_part(u->model, i)); i++) {
        source_part *s = &u->parts[i];
        *s = (source_part){vertex_count, keeps_zeros && part->colors, keeps_zeros, false};
        for (size_t k = 0; part->colors && k < part->vertex_count; k++) {
            s->has_color |= part->colors[4 * k] + part->colors[4 * k + 1] + part->colors[4 * k + 2] > 0;
            s->has_alpha |= part->colors[4 * k + 3] > 0;
            s->is_translucent |= part->colors[4 * k + 3] < 1;
        }
        vertex_count += part->vertex_count;
    }
    u->numbers = allocate(vertex_count, sizeof *u->numbers);
}

static uint32_t add_vertex(uploader *u, size_t part_index, size_t index, vrc_vec3 position, vrc_vec3 normal)
{
    const vrc_part *part = vrc_model_part(u->model, part_index);
    const float *uv = part->texcoords && part->indices ? &part->texcoords[2 * index] : (const float[]){0, 0};
    const uint32_t added = geometry_vertex(&u->chunk, position, normal, uv[0], uv[1]);
    if (u->parts[part_index].has_color) {
        const float *c = &part->colors[4 * index];
        u->chunk.vertices[added].color = rgba(c[0], c[1], c[2], u->parts[part_index].has_alpha ? c[3] : 1);
    }
    return added;
}

static void add_face(uploader *u, const face *f, bool trusts_normals)
{
    const vrc_part *part = vrc_model_part(u->model, f->part);
    const uint32_t *indices = &part->indices[3 * (size_t)f->triangle];
    const vrc_triangle t = part_triangle(part, f->triangle);
    vrc_plane plane = {{0, 1, 0}, 0};
    vrc_plane_from_points(t.a, t.b, t.c, &plane);
    vrc_vec3 normals[3];
    float low = 1, high = -1;
    for (int i = 0; i < 3; i++) {
        normals[i] = vrc_mat4_transform_normal(&part->transform, part->normals[indices[i]]);
        low = fminf(low, vrc_vec3_dot(normals[i], plane.normal));
        high = fmaxf(high, vrc_vec3_dot(normals[i], plane.normal));
    }
    const bool is_flat = !trusts_normals && low < MIN_NORMAL_COSINE && high > -MIN_NORMAL_COSINE;
    const vrc_vec3 positions[3] = {t.a, t.b, t.c};
    uint32_t corners[3];
    for (int i = 0; i < 3; i++) {
        size_t unshared = 0;
        size_t *number = is_flat ? &unshared : &u->numbers[u->parts[f->part].first_vertex + indices[i]];
        if (*number <= u->vertices_done)
            *number = u->vertices_done + 1 +
                      add_vertex(u, f->part, indices[i], positions[i], is_flat ? plane.normal : normals[i]);
        corners[i] = (uint32_t)(*number - u->vertices_done - 1);
    }
    geometry_triangle(&u->chunk, corners[0], corners[1], corners[2]);
}

static void finish_chunk(uploader *u, material m)
{
    u->result.parts = reserve(u->result.parts, &u->capacity, u->result.part_count + 1, sizeof(gpu_part));
    u->result.parts[u->result.part_count++] = (gpu_part){upload_geometry(u->renderer, &u->chunk), m};
    u->vertices_done += u->chunk.vertex_count;
    u->chunk.vertex_count = u->chunk.index_count = 0;
    upload_yield(u->renderer);
}

/* Splits at the middle of the longest axis. Returns how many faces are on the first side. */
static size_t partition(face *faces, size_t count)
{
    float longest = -1, middle = 0;
    int axis = 0;
    for (int k = 0; k < 3; k++) {
        float low = INFINITY, high = -INFINITY;
        for (const face *f = faces; f < faces + count; f++) {
            low = f->center[k] < low ? f->center[k] : low;
            high = f->center[k] > high ? f->center[k] : high;
        }
        if (high - low > longest) longest = high - low, middle = low / 2 + high / 2, axis = k;
    }
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const face f = faces[i];
        if (!(f.center[axis] < middle)) continue;
        faces[i] = faces[first];
        faces[first++] = f;
    }
    return first > 0 && first < count ? first : count / 2;
}

/* Faces that share vertices are near each other in the file. */
static int in_file_order(const void *first, const void *second)
{
    const face *a = first, *b = second;
    return a->part != b->part ? COMPARE(a->part, b->part) : COMPARE(a->triangle, b->triangle);
}

static void upload_faces(uploader *u, face *faces, size_t count, material m)
{
    if (count > CHUNK_TRIANGLES) {
        const size_t first = partition(faces, count);
        upload_faces(u, faces, first, m);
        upload_faces(u, faces + first, count - first, m);
    } else if (count > 0) {
        qsort(faces, count, sizeof *faces, in_file_order);
        for (size_t i = 0; i < count; i++) add_face(u, &faces[i], m.texture.id != 0);
        finish_chunk(u, m);
    }
}

static void upload_points(uploader *u, uint32_t index, material m)
{
    const vrc_part *part = vrc_model_part(u->model, index);
    for (size_t i = 0; i < part->vertex_count; i++)
        add_vertex(u, index, i, vrc_mat4_transform_point(&part->transform, part->positions[i]),
                   (vrc_vec3){0, 1, 0});
    finish_chunk(u, m);
}

/* Adds a part's opaque faces to `merged`. The others are uploaded by themselves, to be sorted by depth. */
static void sort_out_faces(uploader *u, uint32_t index, material m, const pane *window, face_list *merged)
{
    const vrc_part *part = vrc_model_part(u->model, index);
    const bool has_vertex_alpha = u->parts[index].has_alpha && u->parts[index].is_translucent;
    const bool is_blended = needs_blending(&m, has_vertex_alpha);
    face_list blended = {0}, glass = {0};
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const vrc_triangle t = part_triangle(part, i);
        const vrc_vec3 center = vrc_vec3_lerp(vrc_vec3_lerp(t.a, t.b, 0.5f), t.c, 1.0f / 3);
        face_list *list = is_like_pane(window, &t) ? &glass : is_blended ? &blended : merged;
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(face));
        list->items[list->count++] = (face){index, i, {center.x, center.y, center.z}};
        list->area +=
            vrc_vec3_length(vrc_vec3_cross(vrc_vec3_subtract(t.b, t.a), vrc_vec3_subtract(t.c, t.a)));
    }
    upload_faces(u, blended.items, blended.count, m);
    m.color.a = GLASS_ALPHA;
    upload_faces(u, glass.items, glass.count, m);
    free(blended.items);
    free(glass.items);
}

static int largest_first(const void *first, const void *second)
{
    const face_list *a = first, *b = second;
    return a->area != b->area ? COMPARE(b->area, a->area) : COMPARE(a->material, b->material);
}

gpu_model upload_model(renderer *r, const vrc_model *model, const char *path, const building *of)
{
    for (size_t i = 0; i < vrc_model_warning_count(model); i++)
        warn("%s: %s", path, vrc_model_warning(model, i));

    uploader u = {.renderer = r, .model = model};
    describe_parts(&u, means_zeros(path));
    material *materials = convert_materials(r, model, path);
    pane *panes = find_panes(model);
    const size_t count = vrc_model_material_count(model);
    face_list *merged = allocate(count, sizeof *merged);
    const vrc_part *part;
    for (uint32_t i = 0; (part = vrc_model_part(model, i)); i++) {
        const uint32_t index = part->material->index;
        merged[index].material = index;
        if (of && building_part_role(of, model, part) == PART_VOLUME) continue;
        if (part->indices)
            sort_out_faces(&u, i, materials[index], &panes[i], &merged[index]);
        else
            upload_points(&u, i, materials[index]);
        upload_yield(r);
    }
    /* Where faces are coplanar, the material of less area is likely to be a finish, so it goes in front. */
    qsort(merged, count, sizeof *merged, largest_first);
    for (size_t i = 0; i < count; i++) {
        material m = materials[merged[i].material];
        m.depth_bias = (int)(i < MAX_DEPTH_BIAS ? i + 1 : MAX_DEPTH_BIAS - i % (MAX_DEPTH_BIAS / 2));
        upload_faces(&u, merged[i].items, merged[i].count, m);
        free(merged[i].items);
    }
    free(merged);
    free(panes);
    free(materials);
    free(u.parts);
    free(u.numbers);
    geometry_free(&u.chunk);
    return u.result;
}

gpu_mesh *upload_collision_mesh(renderer *r, const vrc_mesh *mesh)
{
    geometry g = {0};
    geometry_mesh(&g, mesh);
    return upload_and_free(r, &g);
}

void draw_model(renderer *r, const gpu_model *model, const vrc_mat4 *transform, color tint)
{
    for (size_t i = 0; i < model->part_count; i++) {
        material m = model->parts[i].material;
        m.color = rgba(m.color.r * tint.r, m.color.g * tint.g, m.color.b * tint.b, m.color.a * tint.a);
        draw_mesh(r, model->parts[i].mesh, transform, m);
    }
}

void gpu_model_free(gpu_model *model)
{
    free(model->parts);
    *model = (gpu_model){0};
}
