#include "text.h"

#include "core/file.h"
#include "core/memory.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void text_append(text *t, const void *bytes, size_t size)
{
    if (!t->bytes || t->size + size >= t->capacity) {
        t->capacity = 2 * (t->size + size) + 1;
        char *moved = realloc(t->bytes, t->capacity);
        if (!moved) abort();
        t->bytes = moved;
    }
    memcpy(t->bytes + t->size, bytes, size);
    t->size += size;
    t->bytes[t->size] = '\0';
}

void text_add(text *t, const char *format, ...)
{
    char part[1024];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    assert_between(size, 0, sizeof part - 1);
    text_append(t, part, (size_t)size);
}

void text_repeat(text *t, const char *part, size_t count)
{
    for (const size_t size = strlen(part); count > 0; count--) text_append(t, part, size);
}

text text_of_sample(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", SAMPLES, name);
    vrc_allocator heap;
    assert_ok(vrc_choose_allocator(NULL, &heap, NULL));
    text t = {0};
    assert_ok(vrc_read_file(path, &heap, SIZE_MAX, &t.bytes, &t.size, NULL));
    t.capacity = t.size + 1;
    return t;
}

text text_replacing(const char *original, const char *old, const char *replacement)
{
    text t = {0};
    assert_non_null(strstr(original, old));
    for (const char *found; (found = strstr(original, old)) != NULL; original = found + strlen(old)) {
        text_append(&t, original, (size_t)(found - original));
        text_repeat(&t, replacement, 1);
    }
    text_repeat(&t, original, 1);
    return t;
}

void text_save(const text *t, const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(t->bytes, 1, t->size, file), t->size);
    assert_int_equal(fclose(file), 0);
}
