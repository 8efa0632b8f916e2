#include "core/unicode.h"

#include <stdbool.h>

/* The code point of a three-byte character, or 0. */
static unsigned three_byte_character(const unsigned char *p, const unsigned char *end)
{
    if (end - p < 3 || (p[0] & 0xf0) != 0xe0 || (p[1] & 0xc0) != 0x80 || (p[2] & 0xc0) != 0x80) return 0;
    return (p[0] & 0x0fu) << 12 | (p[1] & 0x3fu) << 6 | (p[2] & 0x3fu);
}

size_t vrc_unicode_space_length(const void *text, const void *end)
{
    const unsigned char *p = text, *limit = end;
    if (limit - p >= 2 && p[0] == 0xc2 && p[1] == 0xa0) return 2;
    const unsigned c = three_byte_character(p, limit);
    const bool is_space = (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x205f || c == 0x2060 ||
                          c == 0x3000 || c == 0xfeff;
    return is_space ? 3 : 0;
}

/* 1 for a single quotation mark, 2 for a double one, or 0. Languages differ on which mark opens. */
static unsigned quote_kind(const char *text, const char *end)
{
    const unsigned c = three_byte_character((const unsigned char *)text, (const unsigned char *)end);
    return c >= 0x2018 && c <= 0x201f ? 1 + (c - 0x2018) / 4 : 0;
}

const char *vrc_find_closing_quote(const char *text, const char *end)
{
    const unsigned kind = quote_kind(text, end);
    if (!kind) return NULL;
    for (const char *p = text + VRC_QUOTE_LENGTH; p < end && *p != '\n' && *p != '\r'; p++)
        if (quote_kind(p, end) == kind) return p;
    return NULL;
}
