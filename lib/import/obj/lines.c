#include "import/obj/lines.h"

#include "core/decimal.h"

#include <math.h>

/* The length of the space at `p`, or 0. A byte-order mark counts as one, because joined files have several.
 * The NUL after the file ends each comparison. */
static size_t space_at(const char *p)
{
    if (*p == ' ' || *p == '\t' || *p == '\f' || *p == '\v' || *p == '\x1a') return 1;
    if (*p == '\xc2' && p[1] == '\xa0') return 2;
    return *p == '\xef' && p[1] == '\xbb' && p[2] == '\xbf' ? 3 : 0;
}

static const char *skip_spaces(const char *p)
{
    for (size_t length; (length = space_at(p)) > 0;) p += length;
    return p;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

const char *vrc_obj_begin(obj_lines *lines, file_content file)
{
    while (file.size > 0 && file.bytes[file.size - 1] == '\0') file.size--;
    *lines = (obj_lines){file.bytes, file.bytes, file.bytes + file.size, 0};
    if (strncmp(file.bytes, "\xff\xfe", 2) == 0 || strncmp(file.bytes, "\xfe\xff", 2) == 0)
        return "is UTF-16; save it as ASCII or UTF-8";
    return memchr(file.bytes, '\0', file.size) ? "is not text in ASCII or UTF-8: it has a zero byte" : NULL;
}

static bool advance(obj_lines *lines)
{
    const char *p = lines->line_end;
    if (p == lines->end) return false;
    if (lines->line++) p += p[0] == '\r' && p[1] == '\n' ? 2 : 1;
    lines->at = p;
    lines->line_end = p + strcspn(p, "\r\n");
    return true;
}

bool vrc_obj_next_line(obj_lines *lines, obj_word *keyword)
{
    while (advance(lines))
        if (vrc_obj_next_word(lines, keyword)) return true;
    return false;
}

static bool is_continuation(const obj_lines *lines, const char *p)
{
    return *p == '\\' && skip_spaces(p + 1) == lines->line_end;
}

bool vrc_obj_next_word(obj_lines *lines, obj_word *word)
{
    const char *p = skip_spaces(lines->at);
    while (is_continuation(lines, p)) p = advance(lines) ? skip_spaces(lines->at) : lines->line_end;
    word->start = p;
    for (; p < lines->line_end && !space_at(p) && !is_continuation(lines, p); p++)
        if (*p == '#' && (p == word->start || p[-1] != '.')) break; /* 1.#INF is one word. */
    word->end = lines->at = p;
    return p > word->start;
}

obj_word vrc_obj_rest(obj_lines *lines)
{
    obj_word name = {skip_spaces(lines->at), NULL};
    name.end = name.start;
    for (const char *p = name.start; p < lines->line_end; p = skip_spaces(p)) {
        if (*p == '#' && (p + 1 == lines->line_end || space_at(p + 1))) break;
        while (p < lines->line_end && !space_at(p)) p++;
        name.end = p;
    }
    lines->at = lines->line_end;
    const size_t length = word_length(name);
    if (length >= 2 && *name.start == '"' && memchr(name.start + 1, '"', length - 1) == name.end - 1)
        return (obj_word){name.start + 1, name.end - 1};
    return name;
}

bool vrc_obj_is(obj_word word, const char *lower_case_list)
{
    for (const char *entry = lower_case_list; *entry; entry++) {
        const char *c = word.start;
        while (c < word.end && *entry != ' ' && (*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c) == *entry)
            c++, entry++;
        if (c == word.end && *entry == ' ') return true;
        while (*entry != ' ') entry++;
    }
    return false;
}

static bool spells_non_finite(obj_word word)
{
    if (*word.start == '-' || *word.start == '+') word.start++;
    return vrc_obj_is(word, "nan nan(ind) inf infinity ") || strncmp(word.start, "1.#", 3) == 0;
}

bool vrc_obj_parse_number(obj_word word, float *out)
{
    const char *stop = vrc_parse_float(word.start, word.end, out);
    if (stop == word.end) return true;

    char copy[64];
    const size_t length = word_length(word);
    if (stop && *stop == ',' && is_digit(stop[1]) && length <= sizeof copy) {
        memcpy(copy, word.start, length);
        copy[stop - word.start] = '.';
        return vrc_parse_float(copy, copy + length, out) == copy + length;
    }
    *out = NAN;
    return spells_non_finite(word);
}

size_t vrc_obj_read_numbers(obj_lines *lines, float *out, size_t capacity, obj_word *bad)
{
    size_t count = 0;
    for (float value; vrc_obj_next_word(lines, bad) && vrc_obj_parse_number(*bad, &value); count++)
        if (count < capacity) out[count] = value;
    return count;
}
