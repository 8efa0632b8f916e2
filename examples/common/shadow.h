/* The sun's shadow map, for the renderer's own files. */
#ifndef COMMON_SHADOW_H
#define COMMON_SHADOW_H

#include "gl.h"
#include "renderer.h"

/* The texture unit that the map stays bound to. */
#define SHADOW_UNIT 1

typedef struct shadow_map {
    GLuint program, framebuffer;
    GLsizei size;
    vrc_mat4 to_clip; /* From the world to the sun's clip space. */
    float texel;      /* In metres; zero in a view that has no shadows. */
} shadow_map;

shadow_map shadow_map_create(GLsizei size);

/* Centres the map ahead of the camera. */
void shadow_map_aim(shadow_map *map, const camera *cam, const environment *env);

/* Meshes drawn between these two cast shadows. */
void shadow_map_begin(const shadow_map *map);
void shadow_map_end(void);

#endif
