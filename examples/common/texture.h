/* Mipmapped, repeating textures. They are freed with the window's OpenGL context. */
#ifndef COMMON_TEXTURE_H
#define COMMON_TEXTURE_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is no texture. */
typedef struct texture {
    unsigned id;
    bool is_translucent; /* Much of it is neither clear nor opaque, so it has to be blended. */
} texture;

/* From red, green, blue and alpha bytes, the top row first. */
texture texture_from_pixels(const unsigned char *pixels, int width, int height);

/* From a PNG, JPEG, BMP, TGA or GIF file. One that cannot be read gives a warning and no texture. */
texture texture_load(const char *path);

/* The same, but a NULL path or an unreadable file gives grey squares. */
texture texture_or_placeholder(const char *path);

/* From a picture file's bytes. The warning calls them `name`. */
texture texture_decode(const void *bytes, size_t size, const char *name);

#endif
