/* Draws a game as the wooden toy: a tray that swings in a gimbal, in a case with two knobs. */
#ifndef LABYRINTH_TOY_H
#define LABYRINTH_TOY_H

#include "game.h"
#include "renderer.h"

typedef struct toy_textures {
    texture wood, ball, chequers;
} toy_textures;

typedef struct toy_chunk {
    gpu_mesh *wood, *goals; /* NULL until first seen. */
} toy_chunk;

typedef struct toy {
    toy_textures textures;
    toy_chunk *chunks;
    gpu_mesh *rim, *gimbal, *outer_case, *knob;
    vrc_aabb bounds;  /* Of the case. */
    float tilt_scale; /* The fraction of the tilt that is drawn: less than 1 for a huge board. */
} toy;

toy toy_create(renderer *r, const board *b, toy_textures textures);
void toy_destroy(toy *t);

/* From the board's frame to the room's, as it is drawn. */
vrc_mat4 toy_tray_pose(const toy *t, tilt lean);

void toy_draw(toy *t, renderer *r, const game *g);

#endif
