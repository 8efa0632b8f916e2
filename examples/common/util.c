#include "util.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The length of the UTF-8 character at `text`, or 0 if it is malformed. */
static size_t decode_utf8(const char *text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *p = (const unsigned char *)text;
    const size_t length = *p < 0x80 ? 1 : *p < 0xc0 ? 0 : *p < 0xe0 ? 2 : *p < 0xf0 ? 3 : *p < 0xf8 ? 4 : 0;
    *character = length > 1 ? *p & 0x7fu >> length : *p;
    for (size_t i = 1; i < length; i++) {
        if ((p[i] & 0xc0) != 0x80) return 0;
        *character = *character << 6 | (p[i] & 0x3fu);
    }
    const bool is_surrogate = *character >= 0xd800 && *character <= 0xdfff;
    const bool is_valid = *character <= 0x10ffff && !is_surrogate && (*character & 0xfffe) != 0xfffe;
    return is_valid && *character >= smallest[length] ? length : 0;
}

/* C0 and C1 controls, line separators, and the marks that change the direction of text. */
static bool is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void replace_controls(char *text)
{
    char *out = text;
    while (*text) {
        uint32_t character;
        const size_t length = decode_utf8(text, &character);
        if (length && !is_control(character))
            out = (char *)memmove(out, text, length) + length;
        else
            *out++ = '?';
        text += length ? length : 1;
    }
    *out = '\0';
}

/* Names come from files, and must not reach the terminal as escape sequences. */
static VA_PRINTF_LIKE(3) void print_line(FILE *stream, const char *prefix, const char *format,
                                         va_list arguments)
{
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    replace_controls(line);
    fprintf(stream, "%s%s\n", prefix, line);
    fflush(stream);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "", format, arguments);
    va_end(arguments);
    /* On a loading thread, exit() would run the graphics driver's destructors while the window draws. */
    fflush(NULL);
    _Exit(EXIT_FAILURE);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "warning: ", format, arguments);
    va_end(arguments);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, "", format, arguments);
    va_end(arguments);
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block) die("out of memory");
    return block;
}

void *reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (array && needed <= *capacity) return array;
    if (needed > SIZE_MAX / 4 / size) die("out of memory");
    const size_t grown = needed + needed / 2 + 8;
    char *block = realloc(array, grown * size);
    if (!block) die("out of memory");
    memset(block + *capacity * size, 0, (grown - *capacity) * size);
    *capacity = grown;
    return block;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) die("a text is too long");

    char *text = allocate((size_t)length + 1, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

bool equal_ignoring_case(const char *a, const char *b)
{
    for (; tolower((unsigned char)*a) == tolower((unsigned char)*b); a++, b++)
        if (!*a) return true;
    return false;
}
