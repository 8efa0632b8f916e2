#include "draw_list.h"

#include <math.h>
#include <stdlib.h>

#include "util.h"

void draw_list_add(draw_list *list, gpu_mesh *mesh, const vrc_mat4 *transform, material m)
{
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof(draw));
    list->items[list->count] = (draw){mesh, m, transform ? *transform : vrc_mat4_identity(), 0, list->count};
    list->count++;
    mesh->distance = INFINITY;
}

bool share_a_call(const draw *first, const draw *second)
{
    const material *a = &first->material, *b = &second->material;
    return first->mesh == second->mesh && a->texture.id == b->texture.id && a->emissive.r == b->emissive.r &&
           a->emissive.g == b->emissive.g && a->emissive.b == b->emissive.b && a->specular == b->specular &&
           a->is_masked == b->is_masked && a->cutoff == b->cutoff && a->is_unlit == b->is_unlit &&
           a->is_wireframe == b->is_wireframe && a->depth_bias == b->depth_bias;
}

static int nearest_first(const void *first, const void *second)
{
    const draw *a = first, *b = second;
    if (a->mesh->distance != b->mesh->distance) return COMPARE(a->mesh->distance, b->mesh->distance);
    if (a->mesh != b->mesh) return COMPARE(a->mesh->vertex_array, b->mesh->vertex_array);
    const unsigned one = a->material.texture.id, other = b->material.texture.id;
    return one != other ? COMPARE(one, other) : COMPARE(a->order, b->order);
}

static int farthest_first(const void *first, const void *second)
{
    const draw *a = first, *b = second;
    return a->distance != b->distance ? COMPARE(b->distance, a->distance) : COMPARE(a->order, b->order);
}

static void sort_draws(draw_list *list, vrc_vec3 eye, int (*compare)(const void *, const void *))
{
    for (size_t i = 0; i < list->count; i++) {
        draw *d = &list->items[i];
        const vrc_aabb box = vrc_mat4_transform_aabb(&d->transform, &d->mesh->bounds);
        const vrc_vec3 nearest = {clamp(eye.x, box.min.x, box.max.x), clamp(eye.y, box.min.y, box.max.y),
                                  clamp(eye.z, box.min.z, box.max.z)};
        d->mesh->distance = fminf(d->mesh->distance, vrc_vec3_distance(eye, nearest));
        d->distance = vrc_vec3_distance(eye, vrc_vec3_lerp(box.min, box.max, 0.5f));
    }
    if (list->count) qsort(list->items, list->count, sizeof(draw), compare);
}

void sort_nearest_first(draw_list *list, vrc_vec3 eye) { sort_draws(list, eye, nearest_first); }

void sort_farthest_first(draw_list *list, vrc_vec3 eye) { sort_draws(list, eye, farthest_first); }
