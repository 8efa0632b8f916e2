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

/* Of the formats that stb_image reads, only TGA has a second byte below 2. */
static bool is_tga_without_alpha_bits(const unsigned char *file, size_t size)
{
    enum { DESCRIPTOR_AT = 17 };
    return size > DESCRIPTOR_AT && file[1] < 2 && (file[DESCRIPTOR_AT] & 15) == 0;
}

/* stb_image takes the padding of such a file for alpha. Alpha that varies is kept, because some programs
 * write real alpha and leave the count of its bits at zero. */
static void remove_uniform_alpha(unsigned char *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (pixels[4 * i + 3] != pixels[3]) return;
    for (size_t i = 0; i < count; i++) pixels[4 * i + 3] = 255;
}

texture texture_decode(const void *bytes, size_t size, const char *name)
{
    int width = 0, height = 0;
    unsigned char *pixels =
        stbi_load_from_memory(bytes, size < INT_MAX ? (int)size : INT_MAX, &width, &height, NULL, 4);
    if (pixels && is_tga_without_alpha_bits(bytes, size))
        remove_uniform_alpha(pixels, (size_t)width * (size_t)height);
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
    void *bytes;
    size_t size;
    const char *cause = read_whole_file(path, &bytes, &size);
    if (cause) warn("cannot read the texture %s (%s)", path, cause);
    const texture t = cause ? (texture){0} : texture_decode(bytes, size, path);
    free(bytes);
    return t;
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

texture texture_or_placeholder(const char *path)
{
    const texture t = path ? texture_load(path) : (texture){0};
    return t.id ? t : placeholder();
}
