#include "util.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Names come from files, and must not reach the terminal as escape sequences. */
static VA_PRINTF_LIKE(3) void print_line(FILE *stream, const char *prefix, const char *format,
                                         va_list arguments)
{
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c)) *c = '?';
    fprintf(stream, "%s%s\n", prefix, line);
    fflush(stream);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "", format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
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
