/* A vrc_model on the GPU, with its materials and textures. */
#ifndef COMMON_GPU_MODEL_H
#define COMMON_GPU_MODEL_H

#include "building.h"
#include "renderer.h"

typedef struct gpu_part {
    gpu_mesh *mesh;
    material material;
} gpu_part;

typedef struct gpu_model {
    gpu_part *parts;
    size_t part_count;
} gpu_model;

/* Uploads the triangles, points and textures, and prints the model's warnings. `path` is the file that
 * load_model() read. A missing texture is a warning. The model is not needed afterwards.
 * With a building, the parts that it takes for volumes are left out; `of` may be NULL. */
gpu_model upload_model(renderer *r, const vrc_model *model, const char *path, const building *of);

/* Uploads the surface of a collision mesh of any kind. */
gpu_mesh *upload_collision_mesh(renderer *r, const vrc_mesh *mesh);

/* Draws all parts, with their colours multiplied by `tint`. A NULL transform is the identity. */
void draw_model(renderer *r, const gpu_model *model, const vrc_mat4 *transform, color tint);

void gpu_model_free(gpu_model *model);

#endif
