/* The spaces and quotation marks that word processors and web pages put in UTF-8 text. Each function looks at
 * the character at `text`, and reads nothing at or after `end`. */
#ifndef VRC_CORE_UNICODE_H
#define VRC_CORE_UNICODE_H

#include <stddef.h>

/* The length in bytes of a space outside ASCII, or 0. Zero-width spaces and the byte-order mark count. */
size_t vrc_unicode_space_length(const void *text, const void *end);

/* If a typographic quotation mark is closed before `end` and the line's end, returns the closing mark, and
 * otherwise NULL. Both marks have VRC_QUOTE_LENGTH bytes. */
const char *vrc_find_closing_quote(const char *text, const char *end);

enum { VRC_QUOTE_LENGTH = 3 };

#endif
