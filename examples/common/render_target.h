/* An off-screen framebuffer. Only examples/common uses it. */
#ifndef COMMON_RENDER_TARGET_H
#define COMMON_RENDER_TARGET_H

#include "gl.h"
#include "renderer.h"

/* Start with all zeros. It is freed with the OpenGL context. */
typedef struct render_target {
    GLuint framebuffer, colors, depths; /* `colors` is a texture. */
    int width, height;
} render_target;

/* Binds the target for drawing and reading, at this size. */
void render_target_bind(render_target *c, int width, int height);

/* Scales the target onto a part of the window, and binds the window for drawing. */
void render_target_blit(const render_target *c, viewport area);

/* Reads the window's red, green and blue, the bottom row first. The result is for free(). */
unsigned char *read_window(int width, int height);

#endif
