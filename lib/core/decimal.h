/* Locale-independent float parsing. */
#ifndef VRC_CORE_DECIMAL_H
#define VRC_CORE_DECIMAL_H

#include "core/compiler.h"

#include <stdbool.h>
#include <string.h>

/* Reads a number such as 12, -.5 or +1.e-3 from the start of the text before `end`, and rounds it exactly
 * as strtof does in the C locale; one that is too large gives an infinity. Returns where the number stops,
 * or NULL when there is none. It takes no leading space, no hexadecimal, no "inf" and no "nan". */
const char *vrc_parse_float(const char *text, const char *end, float *out);

/* The functions below are inline because the .x reader calls them for millions of numbers. */

enum {
    DECIMAL_MAX_DIGITS = 18, /* This many digits always fit in 63 bits. */
    DECIMAL_MAX_POWER = 64   /* Divided by a higher power, 18 digits underflow a float. */
};

extern const double vrc_powers_of_ten[DECIMAL_MAX_POWER + 1];

/* Whether digits times a power of ten, computed as a double, round to the same float as the exact value. The
 * digits, the power and the product each have a relative error of at most 2^-53. Dropping digits after the
 * 18th adds far less. The total is under 4 ulps of the double. A normal float is therefore correct unless the
 * 29 bits that it drops are within 4 ulps of a tie. */
VRC_INLINE bool decimal_is_rounding_safe(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ((bits - (0x10000000 - 4)) & 0x1fffffff) > 8;
}

/* Branch-free, because signs are unpredictable. */
VRC_INLINE float decimal_with_sign(float value, uint32_t is_negative)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits |= is_negative << 31;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* Appends a run of digits to a number, which wraps on overflow. A non-digit must follow the run. */
VRC_INLINE const char *decimal_read_digits(const char *p, uint64_t *number)
{
    uint64_t value = *number;
    for (uint64_t digit; (digit = (uint64_t)(unsigned char)*p - '0') < 10; p++) value = value * 10 + digit;
    *number = value;
    return p;
}

/* The fast path of vrc_parse_float, for numbers such as -12.5 in NUL-terminated text. It stops before an
 * exponent. It also returns NULL for the few numbers that need the slow path. */
VRC_INLINE const char *decimal_read_plain_float(const char *text, float *out)
{
    const uint32_t is_negative = *text == '-';
    const char *first = text + is_negative;
    uint64_t digits = 0;
    const char *point = decimal_read_digits(first, &digits), *end = point;
    size_t decimals = 0;
    if (*point == '.') {
        end = decimal_read_digits(point + 1, &digits);
        decimals = (size_t)(end - point) - 1;
    }
    if ((size_t)(point - first) + decimals - 1 >= DECIMAL_MAX_DIGITS) return NULL; /* Also for no digit. */
    const double value = (double)(int64_t)digits / vrc_powers_of_ten[decimals];
    *out = decimal_with_sign((float)value, is_negative);
    return decimal_is_rounding_safe(value) ? end : NULL;
}

#endif
