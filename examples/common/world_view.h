/* Draws a vrc_world. */
#ifndef COMMON_WORLD_VIEW_H
#define COMMON_WORLD_VIEW_H

#include "culling.h"
#include "gpu_model.h"

typedef struct world_view {
    vrc_world *world;
    gpu_model *models;       /* Numbered as the world's. */
    environment environment; /* The file's lights and fog; clay_light() if it has no lights. */
    vrc_mat4 placement;      /* Moves the point lights, for a program that has moved all objects. */
} world_view;

/* Uploads each model of a world, which must outlive the view. `of` is as for upload_model(). */
world_view upload_world(renderer *r, vrc_world *world, const building *of);

/* Draws the point lights, and the objects that the library finds in the frustum. */
void draw_world(renderer *r, world_view *view, culling *c, const vrc_frustum *frustum);

void world_view_free(world_view *view);

#endif
