#include "core/lexer.h"

#include "core/decimal.h"
#include "core/error.h"
#include "core/file.h"
#include "core/unicode.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c; }
static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

static bool is_at(const vrc_lexer *lexer, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(lexer->end - lexer->cursor) >= length && memcmp(lexer->cursor, text, length) == 0;
}

/* The length in bytes of the whitespace character at the cursor, or 0. */
static size_t space_length(const vrc_lexer *lexer)
{
    if ((unsigned char)*lexer->cursor <= ' ') return 1;
    return vrc_unicode_space_length(lexer->cursor, lexer->end);
}

/* No-break spaces count because text pasted from web pages has them. Byte-order marks count because
 * concatenated files have them. Other spaces, such as the ideographic one, may be inside a name. */
static bool ends_token(const vrc_lexer *lexer)
{
    return lexer->cursor == lexer->end || (unsigned char)*lexer->cursor <= ' ' || is_at(lexer, "\xc2\xa0") ||
           is_at(lexer, "\xef\xbb\xbf");
}

static void skip_to_line_end(vrc_lexer *lexer)
{
    while (lexer->cursor < lexer->end && !is_line_end(*lexer->cursor)) lexer->cursor++;
}

static void skip_spaces_and_comments(vrc_lexer *lexer)
{
    while (lexer->cursor < lexer->end) {
        if (is_at(lexer, "#") || is_at(lexer, "//")) {
            skip_to_line_end(lexer);
            continue;
        }
        const size_t length = space_length(lexer);
        if (length == 0) return;
        if (is_line_end(*lexer->cursor) && !is_at(lexer, "\r\n") && lexer->line < UINT32_MAX) lexer->line++;
        lexer->cursor += length;
    }
}

static void scan_quoted(vrc_lexer *lexer)
{
    const char *start = ++lexer->cursor;
    while (lexer->cursor < lexer->end && *lexer->cursor != '"' && !is_line_end(*lexer->cursor))
        lexer->cursor++;
    if (!is_at(lexer, "\"")) {
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, lexer->line, "a double quote is not closed");
        return;
    }
    lexer->next.text = start;
    lexer->next.length = (size_t)(lexer->cursor++ - start);
    lexer->next.is_quoted = true;
}

/* Returns false, and consumes nothing, unless the token starts and ends with a typographic quotation mark. */
static bool scan_typographic_quotes(vrc_lexer *lexer)
{
    const char *open = lexer->cursor, *close = vrc_find_closing_quote(open, lexer->end);
    if (!close) return false;
    lexer->cursor = close + VRC_QUOTE_LENGTH;
    if (!ends_token(lexer)) {
        lexer->cursor = open;
        return false;
    }
    lexer->next.text = open + VRC_QUOTE_LENGTH;
    lexer->next.length = (size_t)(close - lexer->next.text);
    lexer->next.is_quoted = true;
    return true;
}

static void scan_word(vrc_lexer *lexer)
{
    lexer->next.text = lexer->cursor;
    while (!ends_token(lexer)) {
        const size_t space = space_length(lexer);
        lexer->cursor += space ? space : 1;
        if (!space) lexer->next.length = (size_t)(lexer->cursor - lexer->next.text);
    }
}

static void scan(vrc_lexer *lexer)
{
    skip_spaces_and_comments(lexer);
    lexer->next = (vrc_token){.line = lexer->line, .starts_line = lexer->line != lexer->last.line};
    if (lexer->cursor == lexer->end) return;
    if (*lexer->cursor == '"')
        scan_quoted(lexer);
    else if (!scan_typographic_quotes(lexer))
        scan_word(lexer);
}

void vrc_lexer_open(vrc_lexer *lexer, const void *bytes, size_t size, const char *path, vrc_error *error)
{
    const char *text = size ? bytes : "";
    *lexer = (vrc_lexer){.error = error, .path = path, .cursor = text, .end = text + size, .line = 1};
    while (lexer->end > text && lexer->end[-1] == '\0') lexer->end--; /* The size may include a NUL. */
    if (memchr(text, '\0', (size_t)(lexer->end - text)))
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, 0, "this is binary or UTF-16; save it as UTF-8 text");
    scan(lexer);
}

void vrc_lexer_fail(vrc_lexer *lexer, vrc_status status, uint32_t line, const char *format, ...)
{
    if (lexer->status != VRC_OK) return;
    lexer->status = status;
    lexer->cursor = lexer->end;
    lexer->next = (vrc_token){0};
    if (!lexer->error) return;

    char cause[sizeof lexer->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        vrc_set_error(lexer->error, status, "line %lu: %s", (unsigned long)line, cause);
    else
        vrc_set_error(lexer->error, status, "%s", cause);
    lexer->error->line = line;
    if (lexer->path) vrc_error_prefix_path(lexer->error, lexer->path);
}

void vrc_lexer_fail_expected(vrc_lexer *lexer, const char *what)
{
    const vrc_token last = lexer->last, next = lexer->next;
    if (vrc_lexer_line_continues(lexer))
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, last.line, "expected %s after '%.*s', but found '%.*s'", what,
                       VRC_TOKEN_ARGS(last), VRC_TOKEN_ARGS(next));
    else
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, last.line, "expected %s after '%.*s', but the line ends",
                       what, VRC_TOKEN_ARGS(last));
}

vrc_token vrc_lexer_advance(vrc_lexer *lexer)
{
    const vrc_token token = lexer->next;
    if (!token.text) return token;
    lexer->last = token;
    scan(lexer);
    return token;
}

/* Skips to the version number. Returns false if there is none. */
static bool skip_title(vrc_lexer *lexer, const char *format, const char *const *statements)
{
    while (lexer->next.text && vrc_token_find(lexer->next, statements) < 0) {
        if (vrc_lexer_accept(lexer, format)) {
            if (!vrc_lexer_line_continues(lexer)) continue;
            if (vrc_lexer_at_number(lexer)) return true;
        }
        skip_to_line_end(lexer);
        vrc_lexer_advance(lexer);
    }
    return false;
}

uint32_t vrc_lexer_version(vrc_lexer *lexer, const char *format, uint32_t newest,
                           const char *const *statements)
{
    if (!skip_title(lexer, format, statements))
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, lexer->next.text ? lexer->next.line : 1,
                       "the line '%s %lu' must come first (if this is a title, start it with #)", format,
                       (unsigned long)newest);
    const float version = vrc_lexer_number(lexer);
    if (version < 1 || version > (float)newest || version != floorf(version))
        vrc_lexer_fail(lexer, version > (float)newest ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT,
                       lexer->last.line, "the file is of version %.*s, and this library reads 1 to %lu",
                       VRC_TOKEN_ARGS(lexer->last), (unsigned long)newest);
    return lexer->status == VRC_OK ? (uint32_t)version : 0;
}

bool vrc_lexer_accept(vrc_lexer *lexer, const char *keyword)
{
    if (!vrc_token_is(lexer->next, keyword)) return false;
    vrc_lexer_advance(lexer);
    return true;
}

vrc_token vrc_lexer_name(vrc_lexer *lexer, const char *what)
{
    if (vrc_lexer_line_continues(lexer) && lexer->next.length) return vrc_lexer_advance(lexer);
    vrc_lexer_fail_expected(lexer, what);
    return vrc_token_from("");
}

bool vrc_lexer_at_number(const vrc_lexer *lexer)
{
    return lexer->next.text && !lexer->next.is_quoted && strchr("0123456789+-.", *lexer->next.text);
}

/* Consumes a token that starts like a number, and drops a trailing comma from it. */
static bool take_digits(vrc_lexer *lexer, const char *what, vrc_token *digits)
{
    if (!vrc_lexer_at_number(lexer)) {
        vrc_lexer_fail_expected(lexer, what);
        return false;
    }
    *digits = vrc_lexer_advance(lexer);
    if (digits->text[digits->length - 1] == ',') digits->length--;
    return true;
}

static uint32_t refuse_number(vrc_lexer *lexer, vrc_token token, const char *cause)
{
    vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, token.line, "'%.*s' %s", VRC_TOKEN_ARGS(token), cause);
    return 0;
}

float vrc_lexer_number(vrc_lexer *lexer)
{
    vrc_token token;
    if (!take_digits(lexer, "a number", &token)) return 0;
    const char *end = token.text + token.length;
    float value = 0;
    if (memchr(token.text, ',', token.length))
        refuse_number(lexer, token, "holds a comma: write a decimal point, and a space between numbers");
    else if (vrc_parse_float(token.text, end, &value) != end)
        refuse_number(lexer, token, "is not a number");
    else if (!isfinite(value))
        refuse_number(lexer, token, "is too large");
    return lexer->status == VRC_OK ? value : 0;
}

uint32_t vrc_lexer_uint32(vrc_lexer *lexer)
{
    static const char digits[] = "0123456789abcdef";
    vrc_token token;
    if (!take_digits(lexer, "a whole number", &token)) return 0;
    const bool is_hexadecimal = token.length > 2 && token.text[0] == '0' && lower_case(token.text[1]) == 'x';
    const size_t base = is_hexadecimal ? 16 : 10;
    uint64_t value = 0;
    for (size_t i = is_hexadecimal ? 2 : 0; i < token.length; i++) {
        const char *digit = memchr(digits, lower_case(token.text[i]), base);
        if (!digit) return refuse_number(lexer, token, "is not a whole number of zero or more");
        value = value * base + (uint64_t)(digit - digits);
        if (value > UINT32_MAX) return refuse_number(lexer, token, "is too large");
    }
    return (uint32_t)value;
}

bool vrc_token_is(vrc_token token, const char *keyword)
{
    return token.text && !token.is_quoted && vrc_token_compare(token, vrc_token_from(keyword)) == 0;
}

int vrc_token_find(vrc_token token, const char *const *keywords)
{
    for (int i = 0; keywords[i]; i++)
        if (vrc_token_is(token, keywords[i])) return i;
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
