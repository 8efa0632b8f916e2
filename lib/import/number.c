#include "import/number.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* strtod gets the number without a point, so the locale has no effect. */
const char *vrc_read_double(const char *text, double *out)
{
    char plain[64];
    size_t length = 0;
    long exponent = 0;
    text += strspn(text, " ");
    for (bool is_fraction = false; *text && strchr("+-.,0123456789", *text); text++) {
        if (length == 41) return NULL;
        exponent -= is_fraction;
        if (*text == '.' || *text == ',')
            is_fraction = true;
        else
            plain[length++] = *text;
    }
    char *end = (char *)text;
    if (*text == 'e' || *text == 'E') exponent += strtol(text + 1, &end, 10) % 1000;
    snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *out = strtod(plain, NULL);
    return length ? end : NULL;
}
