#include "core/decimal.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = 120,  /* A point halfway between two floats has at most 113 significant digits. */
    HUGE_EXPONENT = 9999 /* Far outside floats, with any EXACT_DIGITS digits before it. */
};

const double vrc_powers_of_ten[DECIMAL_MAX_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28, 1e29, 1e30, 1e31, 1e32, 1e33,
    1e34, 1e35, 1e36, 1e37, 1e38, 1e39, 1e40, 1e41, 1e42, 1e43, 1e44, 1e45, 1e46, 1e47, 1e48, 1e49, 1e50,
    1e51, 1e52, 1e53, 1e54, 1e55, 1e56, 1e57, 1e58, 1e59, 1e60, 1e61, 1e62, 1e63, 1e64};

static bool is_digit(char c) { return (unsigned char)(c - '0') < 10; }

/* Like decimal_read_digits, for text with no terminator. */
VRC_INLINE const char *read_digits(const char *p, const char *end, uint64_t *number)
{
    uint64_t value = *number;
    for (; p < end; p++) {
        const uint64_t digit = (uint64_t)(unsigned char)*p - '0';
        if (digit > 9) break;
        value = value * 10 + digit;
    }
    *number = value;
    return p;
}

/* Reads an exponent, starting at its 'e'. An 'e' with no digits after it is not part of the number. */
static const char *read_exponent(const char *letter, const char *end, int64_t *exponent)
{
    const char *p = letter + 1;
    const bool negative = p < end && *p == '-';
    if (p < end && (*p == '-' || *p == '+')) p++;
    if (p == end || !is_digit(*p)) return letter;
    int64_t value = 0;
    for (; p < end && is_digit(*p); p++)
        if (value < INT64_MAX / 100) value = value * 10 + (*p - '0');
    *exponent += negative ? -value : value;
    return p;
}

/* Rounds digits * 10^exponent through a double. Returns false if double rounding could change the result. */
VRC_INLINE bool round_fast(uint64_t digits, int64_t exponent, float *out)
{
    if (exponent < -DECIMAL_MAX_POWER || exponent > DECIMAL_MAX_POWER) return false;
    const double value = exponent <= 0 ? (double)digits / vrc_powers_of_ten[-exponent]
                                       : (double)digits * vrc_powers_of_ten[exponent];
    if (!decimal_is_rounding_safe(value)) return false;
    if (value > FLT_MAX || (value < FLT_MIN && digits)) return false;
    *out = (float)value;
    return true;
}

/* Handles long numbers and near ties. The last resort is strtof, with the decimal point removed because it is
 * the only part of a number that depends on the locale. */
static VRC_NOINLINE float round_slow(const char *p, const char *end, int64_t exponent)
{
    char text[EXACT_DIGITS + sizeof "1e-2147483648"];
    int count = 0;
    bool is_truncated = false;
    for (; p < end; p++) {
        if (*p == '.' || (*p == '0' && count == 0)) continue;
        if (count < EXACT_DIGITS) {
            text[count++] = *p;
        } else {
            is_truncated |= *p != '0';
            exponent++;
        }
    }
    if (count == 0) return 0;

    const int leading = count < DECIMAL_MAX_DIGITS ? count : DECIMAL_MAX_DIGITS;
    uint64_t digits = 0;
    read_digits(text, text + leading, &digits);
    float result;
    if (round_fast(digits, exponent + count - leading, &result)) return result;

    if (is_truncated) {
        text[count++] = '1';
        exponent--;
    }
    if (exponent > HUGE_EXPONENT) exponent = HUGE_EXPONENT;
    if (exponent < -HUGE_EXPONENT) exponent = -HUGE_EXPONENT;
    snprintf(text + count, sizeof text - (size_t)count, "e%d", (int)exponent);
    return strtof(text, NULL);
}

const char *vrc_parse_float(const char *text, const char *end, float *out)
{
    if (text >= end) return NULL;
    const uint32_t negative = *text == '-';
    const char *first = text + (negative | (*text == '+'));

    uint64_t digits = 0;
    const char *p = read_digits(first, end, &digits);
    int64_t count = p - first, exponent = 0;
    if (p < end && *p == '.') {
        const char *fraction = p + 1;
        p = read_digits(fraction, end, &digits);
        exponent = fraction - p;
        count -= exponent;
    }
    if (count == 0) return NULL;
    const char *last = p;
    if (VRC_UNLIKELY(p < end && (*p | 0x20) == 'e')) p = read_exponent(p, end, &exponent);

    float value;
    if (VRC_UNLIKELY(count > DECIMAL_MAX_DIGITS || !round_fast(digits, exponent, &value)))
        value = round_slow(first, last, exponent);
    *out = decimal_with_sign(value, negative);
    return p;
}
