/* The meshes that a view is to draw, for the renderer's own files. */
#ifndef COMMON_DRAW_LIST_H
#define COMMON_DRAW_LIST_H

#include "gpu_mesh.h"

typedef struct draw {
    gpu_mesh *mesh;
    material material;
    vrc_mat4 transform;
    float distance; /* From the eye to its centre. */
    size_t order;
} draw;

/* Start with all zeros, and free() the items. */
typedef struct draw_list {
    draw *items;
    size_t count, capacity;
} draw_list;

void draw_list_add(draw_list *list, gpu_mesh *mesh, const vrc_mat4 *transform, material m);

/* Near meshes go first, to hide the others. Copies that can share a call become neighbours. */
void sort_nearest_first(draw_list *list, vrc_vec3 eye);

/* The order for blending. */
void sort_farthest_first(draw_list *list, vrc_vec3 eye);

/* Whether two draws differ only in transform and colour. */
bool share_a_call(const draw *first, const draw *second);

#endif
