/* Procedural textures. */
#ifndef LABYRINTH_TEXTURES_H
#define LABYRINTH_TEXTURES_H

#include "texture.h"

/* Pale wood with the grain running across. It repeats without a seam. */
texture wood_texture(void);

/* Red and ivory quarters that swap at a band round the middle, so that a turn about any axis shows. */
texture ball_texture(void);

/* The squares of a finishing flag. */
texture chequer_texture(void);

#endif
