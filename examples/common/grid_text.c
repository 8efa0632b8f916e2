#include "grid_text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PUNCTUATION ":|()[]{}\x1a"
#define DELIMITERS ",;\t"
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

static size_t match_length(const char *at, const char *end, const char *const *choices)
{
    for (; (unsigned char)*at > 127 && *choices; choices++) {
        const size_t length = strlen(*choices);
        if ((size_t)(end - at) >= length && memcmp(at, *choices, length) == 0) return length;
    }
    return 0;
}

static size_t quote_length(const char *at, const char *end)
{
    static const char *const typographic[] = {"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", NULL};
    return *at == '"' ? 1 : match_length(at, end, typographic);
}

/* The spaces are no-break, en, em, figure, thin, zero-width, narrow no-break and ideographic. */
size_t padding_length(const char *at, const char *end)
{
    static const char *const spaces[] = {
        "\xC2\xA0",     "\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x87",  "\xE2\x80\x89",
        "\xE2\x80\x8B", "\xE2\x80\xAF", "\xE3\x80\x80", BYTE_ORDER_MARK, NULL};
    return strchr(" " DELIMITERS, *at) ? 1 : quote_length(at, end) + match_length(at, end, spaces);
}

static size_t separator_length(const text_line *line)
{
    if (strchr(PUNCTUATION, *line->next) || strchr(line->extra_separators, *line->next)) return 1;
    return padding_length(line->next, line->end);
}

word next_word(text_line *line)
{
    for (size_t length; line->next < line->end && (length = separator_length(line));) line->next += length;
    const char *start = line->next;
    while (line->next < line->end && !separator_length(line)) line->next++;
    return (word){start, (size_t)(line->next - start)};
}

word read_file_name(text_line line)
{
    const char *start = line.next, *limit = line.comment_end;
    bool is_quoted = false;
    for (size_t length; start < limit && (length = padding_length(start, limit)); start += length)
        is_quoted = quote_length(start, limit) || (is_quoted && *start == ' ');

    const char *end = start;
    bool has_extension = false;
    for (const char *at = start; at < limit && !(is_quoted && quote_length(at, limit));) {
        const bool follows_name = at == start || at > end || has_extension;
        if (!is_quoted && follows_name && is_comment(at, limit)) break;
        has_extension = *at == '.' || (has_extension && !strchr("/\\", *at));
        const size_t padding = padding_length(at, limit);
        at += padding ? padding : 1;
        if (!padding) end = at;
    }
    return (word){start, (size_t)(end - start)};
}

static size_t count_character(const char *at, const char *end, char wanted)
{
    size_t count = 0;
    while (at < end) count += *at++ == wanted;
    return count;
}

/* As in 3,0;1,0: commas alternate with another delimiter, and only zeros follow them. */
static bool has_decimal_commas(text_line line)
{
    size_t count = 0;
    for (word whole; (whole = next_word(&line)).length; count++) {
        const word fraction = next_word(&line);
        const char *comma = whole.start + whole.length;
        if (fraction.start != comma + 1 || *comma != ',' || word_number(fraction) != 0) return false;
        if (line.next < line.end && *line.next == ',') return false;
    }
    return count > 1;
}

/* What stands between a row's first two numbers, if a spreadsheet could have written it; otherwise 0. */
static char delimiter_of(text_line line)
{
    const word first = next_word(&line), second = next_word(&line);
    const bool could_be_aligned = first.length >= 4 && !memchr(first.start, '.', first.length);
    for (const char *at = first.start + first.length; second.length && at < second.start; at++)
        if (strchr(DELIMITERS, *at) && !(*at == '\t' && could_be_aligned)) return *at;
    return 0;
}

bool check_fields(text_line line, size_t cell_size, grid_margin *margin, grid_error *error)
{
    const char delimiter = delimiter_of(line);
    if (!delimiter) return true;
    if (has_decimal_commas(line))
        return grid_fail(error, &line, line.start, "these numbers have decimal commas; write whole numbers");
    const char *gap = line.next;
    size_t index = 0;
    for (word w; (w = next_word(&line)).length; index++, gap = line.next) {
        const size_t count = count_character(gap, w.start, delimiter);
        if (index == 0 && !margin->is_known) *margin = (grid_margin){true, count};
        const bool is_spacer = index % cell_size == 0 && count <= cell_size;
        if (index == 0 ? count != margin->width : count > 1 && !is_spacer)
            return grid_fail(error, &line, gap, "%s is empty; write a number in it, such as 0",
                             index == 0 && count < margin->width ? "the first field of a row above"
                                                                 : "a field");
    }
    return true;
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
