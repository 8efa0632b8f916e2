#include "grid_text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PUNCTUATION " \t,;:|()[]{}\"\x1a"
#define PADDING " \t,;\""
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define MAX_NUMBER 1000000000L

char *read_grid_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file) die("%s: %s", path, strerror(errno));
    char *text = allocate(GRID_MAX_BYTES + 1, 1);
    *size = fread(text, 1, GRID_MAX_BYTES + 1, file);
    if (ferror(file)) die("%s: %s", path, strerror(errno));
    if (*size > GRID_MAX_BYTES) die("%s: the file may have at most %d MiB", path, GRID_MAX_BYTES >> 20);
    fclose(file);
    return text;
}

bool grid_fail(grid_error *error, const text_line *line, const char *at, const char *format, ...)
{
    const size_t max_length = sizeof error->message;
    const int used = at ? snprintf(error->message, max_length, "line %zu, column %zu: ", line->number,
                                   (size_t)(at - line->start) + 1)
                        : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, max_length - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

bool begin_lines(const char *text, size_t size, text_lines *lines, grid_error *error)
{
    const size_t mark = size >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    *lines = (text_lines){text + mark, text + size, 0};
    return !memchr(text, 0, size) || grid_fail(error, NULL, NULL, "it is not UTF-8 text; save it as that");
}

/* They are a # and capitals that end in ! or ?, in any language, and #N/A. */
static bool is_spreadsheet_error(const char *at, const char *end)
{
    if (*at++ != '#') return false;
    if (end - at >= 3 && memcmp(at, "N/A", 3) == 0) return true;
    const char *name = at;
    while (at < end && (isupper((unsigned char)*at) || (unsigned char)*at > 127 || strchr("/0", *at))) at++;
    return at > name && at < end && strchr("!?", *at);
}

static bool is_comment(const char *at, const char *end)
{
    return *at == '#' ? !is_spreadsheet_error(at, end) : *at == '/' && at + 1 < end && at[1] == '/';
}

bool next_line(text_lines *lines, text_line *line)
{
    if (lines->next == lines->end) return false;
    const char *start = lines->next, *end = start, *comment = start;
    while (end < lines->end && *end != '\n' && *end != '\r') end++;
    while (comment < end && !is_comment(comment, end)) comment++;
    *line = (text_line){start, start, comment, end, ++lines->count, ""};

    if (end < lines->end && *end == '\r') end++;
    if (end < lines->end && *end == '\n') end++;
    lines->next = end;
    return true;
}

bool has_spreadsheet_error(text_line line)
{
    return memchr(line.start, '#', (size_t)(line.end - line.start));
}

static bool is_at_separator(const text_line *line)
{
    return strchr(PUNCTUATION, *line->next) || strchr(line->extra_separators, *line->next);
}

word next_word(text_line *line)
{
    while (line->next < line->end && is_at_separator(line)) line->next++;
    const char *start = line->next;
    while (line->next < line->end && !is_at_separator(line)) line->next++;
    return (word){start, (size_t)(line->next - start)};
}

word rest_of_line(text_line line)
{
    while (line.next < line.end && strchr(PADDING, *line.next)) line.next++;
    while (line.next < line.end && strchr(PADDING, line.end[-1])) line.end--;
    return (word){line.next, (size_t)(line.end - line.next)};
}

bool word_is(word w, const char *keyword)
{
    if (w.length != strlen(keyword)) return false;
    for (size_t i = 0; i < w.length; i++)
        if (tolower((unsigned char)w.start[i]) != keyword[i]) return false;
    return true;
}

long word_number(word w)
{
    size_t end = w.length;
    while (end > 0 && w.start[end - 1] == '0') end--;
    if (end > 0 && w.start[end - 1] == '.') w.length = end - 1;

    long value = w.length ? 0 : -1;
    for (size_t i = 0; i < w.length; i++) {
        if (!isdigit((unsigned char)w.start[i])) return -1;
        value = value < MAX_NUMBER / 10 ? 10 * value + (w.start[i] - '0') : MAX_NUMBER;
    }
    return value;
}
