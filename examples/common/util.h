/* What every example needs and no window: ending with a message, memory, and file names. */
#ifndef COMMON_UTIL_H
#define COMMON_UTIL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VA_PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))
#else
#define VA_PRINTF_LIKE(format_index)
#define PRINTF_LIKE(format_index)
#endif

#define PI 3.14159265358979f
#define DEGREES (PI / 180)
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Prints a line on standard error and ends the program with status 1. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);

/* Prints "warning: " and a line on standard error. */
void warn(const char *format, ...) PRINTF_LIKE(1);

/* Prints a line on standard output at once. All three show control characters and invalid UTF-8 as '?'. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Replaces each control character and each byte of invalid UTF-8 with '?'. */
void replace_controls(char *text);

/* Zeroed memory for free(). An example has no use for a half-made level, so these die without memory. */
void *allocate(size_t count, size_t size);

/* Returns `array`, moved if need be, with room for `needed` items. New items are zero. */
void *reserve(void *array, size_t *capacity, size_t needed, size_t size);

/* A formatted string for free(). */
char *format_string(const char *format, ...) PRINTF_LIKE(1);

/* Whether two strings are equal but for the case of ASCII letters. */
bool equal_ignoring_case(const char *a, const char *b);

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

#endif
