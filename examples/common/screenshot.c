#include "screenshot.h"

#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

#include "output_file.h"
#include "paths.h"
#include "render_target.h"
#include "util.h"

static const output_kind picture = {"it exists and is not a PNG or JPEG picture",
                                    {"\x89PNG\r\n", "\xff\xd8\xff"}};

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
} buffer;

static void append(void *context, void *bytes, int size)
{
    buffer *b = context;
    b->bytes = reserve(b->bytes, &b->capacity, b->size + (size_t)size, 1);
    memcpy(b->bytes + b->size, bytes, (size_t)size);
    b->size += (size_t)size;
}

static void die_on(const char *failure, const char *program, const char *path)
{
    if (failure) die("%s: cannot write %s: %s", program, path, failure);
}

void screenshot_check(const char *program, const char *path)
{
    die_on(output_check(path, &picture), program, path);
}

void screenshot_save(const char *program, const char *path, int width, int height)
{
    unsigned char *pixels = read_window(width, height);
    stbi_flip_vertically_on_write(1);
    buffer file = {0};
    const int is_encoded = path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg")
                               ? stbi_write_jpg_to_func(append, &file, width, height, 3, pixels, 85)
                               : stbi_write_png_to_func(append, &file, width, height, 3, pixels, 0);
    free(pixels);
    const char *failure = is_encoded ? output_save(path, &picture, file.bytes, file.size) : "out of memory";
    free(file.bytes);
    die_on(failure, program, path);
}
