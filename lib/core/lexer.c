#include "core/lexer.h"

#include "core/decimal.h"
#include "core/error.h"
#include "core/file.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c; }
static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static bool is_at(const vrc_lexer *words, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(words->end - words->cursor) >= length && memcmp(words->cursor, text, length) == 0;
}

/* How many bytes the space at the cursor has, if it is one. Text pasted from a page brings no-break spaces,
 * and files joined together bring byte-order marks. */
static size_t space_length(const vrc_lexer *words)
{
    if ((unsigned char)*words->cursor <= ' ') return 1;
    if (is_at(words, "\xc2\xa0")) return 2;
    return is_at(words, "\xef\xbb\xbf") ? 3 : 0;
}

static void skip_to_line_end(vrc_lexer *words)
{
    while (words->cursor < words->end && !is_line_end(*words->cursor)) words->cursor++;
}

static void skip_spaces_and_comments(vrc_lexer *words)
{
    while (words->cursor < words->end) {
        if (is_at(words, "#") || is_at(words, "//")) {
            skip_to_line_end(words);
            continue;
        }
        const size_t length = space_length(words);
        if (length == 0) return;
        if (is_line_end(*words->cursor) && !is_at(words, "\r\n") && words->line < UINT32_MAX) words->line++;
        words->cursor += length;
    }
}

static void scan_quoted(vrc_lexer *words)
{
    const char *start = ++words->cursor;
    while (words->cursor < words->end && *words->cursor != '"' && !is_line_end(*words->cursor))
        words->cursor++;
    if (!is_at(words, "\"")) {
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, words->line, "a double quote is not closed");
        return;
    }
    words->next.text = start;
    words->next.length = (size_t)(words->cursor++ - start);
    words->next.is_quoted = true;
}

static void scan(vrc_lexer *words)
{
    skip_spaces_and_comments(words);
    words->next = (vrc_token){.line = words->line, .starts_line = words->line != words->last.line};
    if (words->cursor == words->end) return;
    if (*words->cursor == '"') {
        scan_quoted(words);
        return;
    }
    words->next.text = words->cursor;
    while (words->cursor < words->end && space_length(words) == 0) words->cursor++;
    words->next.length = (size_t)(words->cursor - words->next.text);
}

void vrc_lexer_open(vrc_lexer *words, const void *bytes, size_t size, const char *path, vrc_error *error)
{
    const char *text = size ? bytes : "";
    *words = (vrc_lexer){.error = error, .path = path, .cursor = text, .end = text + size, .line = 1};
    while (words->end > text && words->end[-1] == '\0') words->end--; /* As from sizeof of a string. */
    if (memchr(text, '\0', (size_t)(words->end - text)))
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, 0, "this is binary or UTF-16; save it as UTF-8 text");
    scan(words);
}

void vrc_lexer_fail(vrc_lexer *words, vrc_status status, uint32_t line, const char *format, ...)
{
    if (words->status != VRC_OK) return;
    words->status = status;
    words->cursor = words->end;
    words->next = (vrc_token){0};
    if (!words->error) return;

    char cause[sizeof words->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        vrc_set_error(words->error, status, "line %lu: %s", (unsigned long)line, cause);
    else
        vrc_set_error(words->error, status, "%s", cause);
    words->error->line = line;
    if (words->path) vrc_name_file_in_error(words->error, words->path);
}

void vrc_lexer_fail_expected(vrc_lexer *words, const char *what)
{
    const vrc_token last = words->last, next = words->next;
    if (vrc_lexer_line_goes_on(words))
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, last.line, "expected %s after '%.*s', but found '%.*s'", what,
                       VRC_SHOW_TOKEN(last), VRC_SHOW_TOKEN(next));
    else
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, last.line, "expected %s after '%.*s', but the line ends",
                       what, VRC_SHOW_TOKEN(last));
}

vrc_token vrc_lexer_take(vrc_lexer *words)
{
    const vrc_token word = words->next;
    if (!word.text) return word;
    words->last = word;
    scan(words);
    return word;
}

/* Leaves the words at the version's number, if there is one. */
static bool skip_title(vrc_lexer *words, const char *format, const char *const *statements)
{
    while (words->next.text && vrc_token_find(words->next, statements) < 0) {
        if (vrc_lexer_accept(words, format)) {
            if (!vrc_lexer_line_goes_on(words)) continue;
            if (vrc_lexer_at_number(words)) return true;
        }
        skip_to_line_end(words);
        vrc_lexer_take(words);
    }
    return false;
}

uint32_t vrc_lexer_version(vrc_lexer *words, const char *format, uint32_t newest,
                           const char *const *statements)
{
    if (!skip_title(words, format, statements))
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, words->next.text ? words->next.line : 1,
                       "the line '%s %lu' must come first (if this is a title, start it with #)", format,
                       (unsigned long)newest);
    const float version = vrc_lexer_number(words);
    if (version < 1 || version > (float)newest || version != floorf(version))
        vrc_lexer_fail(words, version > (float)newest ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT,
                       words->last.line, "the file is of version %.*s, and this library reads 1 to %lu",
                       VRC_SHOW_TOKEN(words->last), (unsigned long)newest);
    return words->status == VRC_OK ? (uint32_t)version : 0;
}

bool vrc_lexer_accept(vrc_lexer *words, const char *keyword)
{
    if (!vrc_token_is(words->next, keyword)) return false;
    vrc_lexer_take(words);
    return true;
}

vrc_token vrc_lexer_name(vrc_lexer *words, const char *what)
{
    if (vrc_lexer_line_goes_on(words) && words->next.length) return vrc_lexer_take(words);
    vrc_lexer_fail_expected(words, what);
    return vrc_token_from("");
}

bool vrc_lexer_at_number(const vrc_lexer *words)
{
    return words->next.text && !words->next.is_quoted && strchr("0123456789+-.", *words->next.text);
}

/* Takes a word that starts like a number, less a comma at its end. */
static bool take_digits(vrc_lexer *words, const char *what, vrc_token *digits)
{
    if (!vrc_lexer_at_number(words)) {
        vrc_lexer_fail_expected(words, what);
        return false;
    }
    *digits = vrc_lexer_take(words);
    if (digits->text[digits->length - 1] == ',') digits->length--;
    return true;
}

static uint32_t refuse_number(vrc_lexer *words, vrc_token word, const char *cause)
{
    vrc_lexer_fail(words, VRC_ERROR_FORMAT, word.line, "'%.*s' %s", VRC_SHOW_TOKEN(word), cause);
    return 0;
}

float vrc_lexer_number(vrc_lexer *words)
{
    vrc_token word;
    if (!take_digits(words, "a number", &word)) return 0;
    const char *end = word.text + word.length;
    float value = 0;
    if (memchr(word.text, ',', word.length))
        refuse_number(words, word, "holds a comma: write a decimal point, and a space between numbers");
    else if (vrc_parse_float(word.text, end, &value) != end)
        refuse_number(words, word, "is not a number");
    else if (!isfinite(value))
        refuse_number(words, word, "is too large");
    return words->status == VRC_OK ? value : 0;
}

uint32_t vrc_lexer_whole_number(vrc_lexer *words)
{
    static const char digits[] = "0123456789abcdef";
    vrc_token word;
    if (!take_digits(words, "a whole number", &word)) return 0;
    const bool is_hexadecimal = word.length > 2 && word.text[0] == '0' && lower_case(word.text[1]) == 'x';
    const size_t base = is_hexadecimal ? 16 : 10;
    uint64_t value = 0;
    for (size_t i = is_hexadecimal ? 2 : 0; i < word.length; i++) {
        const char *digit = memchr(digits, lower_case(word.text[i]), base);
        if (!digit) return refuse_number(words, word, "is not a whole number of zero or more");
        value = value * base + (uint64_t)(digit - digits);
        if (value > UINT32_MAX) return refuse_number(words, word, "is too large");
    }
    return (uint32_t)value;
}

bool vrc_token_is(vrc_token word, const char *keyword)
{
    return word.text && !word.is_quoted && vrc_token_compare(word, vrc_token_from(keyword)) == 0;
}

int vrc_token_find(vrc_token word, const char *const *keywords)
{
    for (int i = 0; keywords[i]; i++)
        if (vrc_token_is(word, keywords[i])) return i;
    return -1;
}

int vrc_token_compare(vrc_token a, vrc_token b)
{
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        const int difference = lower_case(a.text[i]) - lower_case(b.text[i]);
        if (difference) return difference;
    }
    return (a.length > b.length) - (a.length < b.length);
}

vrc_token vrc_token_from(const char *text) { return (vrc_token){.text = text, .length = strlen(text)}; }
