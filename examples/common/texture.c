#include "texture.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>

#include "gl.h"
#include "paths.h"
#include "util.h"

/* The soft outline of a leaf or a fence is a small fraction of its texture. Alpha testing it looks better
 * than blending it in the wrong order. */
static bool is_translucent(const unsigned char *pixels, size_t count)
{
    size_t partial = 0;
    for (size_t i = 0; i < count; i++) partial += pixels[4 * i + 3] > 16 && pixels[4 * i + 3] < 240;
    return partial > count / 4;
}

texture texture_from_pixels(const unsigned char *pixels, int width, int height)
{
    texture t = {.is_translucent = is_translucent(pixels, (size_t)width * (size_t)height)};
    glGenTextures(1, &t.id);
    glBindTexture(GL_TEXTURE_2D, t.id);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return t;
}

/* Takes ownership of what stb_image returned. */
static texture from_decoded(unsigned char *pixels, int width, int height, const char *name)
{
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    texture t = {0};
    if (!pixels)
        warn("cannot read the texture %s (%s)", name, stbi_failure_reason());
    else if (width > largest || height > largest)
        warn("the texture %s is larger than this display's %d pixels a side", name, largest);
    else
        t = texture_from_pixels(pixels, width, height);
    stbi_image_free(pixels);
    return t;
}

texture texture_load(const char *path)
{
    int width = 0, height = 0;
    unsigned char *pixels = stbi_load(path, &width, &height, NULL, 4);
    return from_decoded(pixels, width, height, path);
}

/* Faint squares give a surface a scale, and show its mapping. */
static texture placeholder(void)
{
    enum { SIZE = 64, SQUARE = 32 };
    unsigned char pixels[SIZE * SIZE][4];
    for (int i = 0; i < SIZE * SIZE; i++) {
        memset(pixels[i], (i % SIZE / SQUARE + i / SIZE / SQUARE) % 2 ? 196 : 180, 3);
        pixels[i][3] = 255;
    }
    return texture_from_pixels((const unsigned char *)pixels, SIZE, SIZE);
}

texture texture_beside(const char *file, const char *name)
{
    char *folder = path_folder(file), *path = find_texture(folder, name);
    if (!path) warn("%s: the texture %s is missing", file, name);
    const texture t = path ? texture_load(path) : (texture){0};
    free(path);
    free(folder);
    return t.id ? t : placeholder();
}

texture texture_decode(const void *bytes, size_t size, const char *name)
{
    int width = 0, height = 0;
    unsigned char *pixels =
        stbi_load_from_memory(bytes, size < INT_MAX ? (int)size : INT_MAX, &width, &height, NULL, 4);
    return from_decoded(pixels, width, height, name);
}
