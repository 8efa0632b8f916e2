/* The tokenizer for the text encoding. */
#include "core/decimal.h"
#include "core/lexer.h"
#include "core/unicode.h"
#include "model/x/tokens.h"

#include <math.h>

enum { SEPARATOR = 1, ENDS_WORD = 2, BOTH = SEPARATOR | ENDS_WORD };

/* 0x1a is the mark that DOS put at the end of a file. */
static const unsigned char classes[256] = {
    [' '] = BOTH,  ['\t'] = BOTH, ['\n'] = BOTH, ['\r'] = BOTH,   ['\v'] = BOTH,     ['\f'] = BOTH,
    [0x1a] = BOTH, [','] = BOTH,  [';'] = BOTH,  [0] = ENDS_WORD, ['{'] = ENDS_WORD, ['}'] = ENDS_WORD};

/* The lookahead of the heuristics for malformed names. */
enum { USUAL_NAME_LENGTH = 256 };

static bool is_brace(unsigned char c) { return c == '{' || c == '}'; }
static bool ends_line(unsigned char c) { return c == '\n' || c == '\r'; }
static bool is_digit(unsigned char c) { return (unsigned)(c - '0') < 10; }
static bool starts_slash_comment(const unsigned char *p) { return p[0] == '/' && p[1] == '/'; }
static bool starts_comment(const unsigned char *p) { return *p == '#' || starts_slash_comment(p); }
static bool ends_word(const unsigned char *p) { return classes[*p] || starts_slash_comment(p); }

/* The length of a space outside ASCII, or 0. A lone 0xa0 is the no-break space of the Windows code pages.
 * `p` must not be inside a character. The window's padding makes three bytes readable. */
static size_t wide_space_length(const unsigned char *p)
{
    return *p < 0x80 ? 0 : *p == 0xa0 ? 1 : vrc_unicode_space_length(p, p + 3);
}

static bool ends_number(const unsigned char *p) { return ends_word(p) || *p == '#' || wide_space_length(p); }

static file_location location(x_tokens *t) { return vrc_x_line(&t->in); }

VRC_INLINE const unsigned char *skip_separators(const unsigned char *p)
{
    while (classes[*p] & SEPARATOR) p++;
    return p;
}

static void skip_block_comment(x_tokens *t)
{
    x_input *in = &t->in;
    const file_location start = location(t);
    for (in->cursor += 2; x_look_ahead(in); in->cursor++) {
        if (in->cursor[0] != '*' || in->cursor[1] != '/') continue;
        in->cursor += 2;
        return;
    }
    vrc_loader_stop(in->loader, VRC_ERROR_FORMAT, start, "a comment has no closing */");
}

/* Moves to the next token and brings all of it into the window. False at the end of the file. */
static bool find_token(x_tokens *t)
{
    x_input *in = &t->in;
    while (x_look_ahead(in)) {
        if (classes[*in->cursor] & SEPARATOR) {
            in->cursor = skip_separators(in->cursor);
        } else if (*in->cursor == '\0') {
            in->cursor++;
        } else if (wide_space_length(in->cursor)) {
            in->cursor += wide_space_length(in->cursor);
        } else if (starts_comment(in->cursor)) {
            while (x_look_ahead(in) && !ends_line(*in->cursor)) in->cursor++;
        } else if (in->cursor[0] == '/' && in->cursor[1] == '*') {
            skip_block_comment(t);
        } else {
            return true;
        }
    }
    return false;
}

/* Some exporters copy names such as "Material #25" as they are. Such a number is on the line of the token
 * before it, and either ends that line or has a brace after it. Any other # starts a comment. */
static bool find_number_in_name(x_input *in)
{
    x_look_ahead(in);
    if (classes[in->cursor[-1]] && in->cursor[-1] != '{') return false;
    const unsigned char *mark = in->cursor, *limit = mark + USUAL_NAME_LENGTH;
    while (mark < limit && is_blank(*mark)) mark++;
    if (*mark != '#' || !is_digit(mark[1])) return false;

    const unsigned char *p = mark + 1;
    while (p < limit && (is_digit(*p) || is_blank(*p))) p++;
    if (!ends_line(*p)) {
        while (p < limit && *p && !ends_line(*p) && !is_brace(*p)) p++;
        if (!is_brace(*p)) return false;
    }
    in->cursor = mark;
    return true;
}

static bool is_utf8(const unsigned char *p, const unsigned char *end)
{
    unsigned continuation_bytes = 0;
    for (; p < end; p++) {
        if ((continuation_bytes > 0) != ((*p & 0xc0) == 0x80)) return false;
        continuation_bytes = continuation_bytes ? continuation_bytes - 1
                                                : (unsigned)(*p >= 0xc0) + (*p >= 0xe0) + (*p >= 0xf0);
    }
    return continuation_bytes == 0;
}

/* Whether `brace` is the second byte of a Shift-JIS character. The word must have a lead byte below 0xa0:
 * those cover kana and the common kanji, and are not letters in the Latin or Cyrillic code pages. */
static bool is_shift_jis_trail_byte(const unsigned char *word, const unsigned char *brace)
{
    if (brace - word > USUAL_NAME_LENGTH) return false;
    bool is_japanese = false;
    const unsigned char *p = word;
    while (p < brace) {
        const bool is_common = *p >= 0x81 && *p <= 0x9f;
        is_japanese |= is_common;
        p += is_common || *p >= 0xe0 ? 2 : 1;
    }
    return is_japanese && p > brace && !is_utf8(word, brace);
}

static x_token read_word(x_tokens *t)
{
    const unsigned char *word = t->in.cursor, *p = word + 1, *end = p;
    while (p - word <= X_MAX_TEXT) {
        if (ends_word(p) && !(is_brace(*p) && is_shift_jis_trail_byte(word, p))) break;
        const bool is_trail_byte = *p == 0xa0 && p == end && p[-1] >= 0x80;
        const size_t space = is_trail_byte ? 0 : wide_space_length(p);
        if (space && !t->is_in_name) break;
        p += space ? space : 1;
        if (!space) end = p;
    }
    if (p - word > X_MAX_TEXT)
        vrc_loader_stop(t->in.loader, VRC_ERROR_LIMIT, location(t),
                        "a word is longer than the limit of %d bytes", X_MAX_TEXT);
    t->in.cursor = p;
    const bool is_numeric = is_digit(*word) || *word == '-' || *word == '+' || *word == '.';
    return (x_token){is_numeric ? X_VALUES : X_WORD, (const char *)word, (size_t)(end - word)};
}

/* A backslash is an ordinary character: exporters differ on doubling it, and none escapes a quote. */
static x_token read_string(x_tokens *t)
{
    x_input *in = &t->in;
    const file_location start = location(t);
    const char *text = (const char *)++in->cursor;
    size_t length = 0;
    for (; in->cursor < in->end && *in->cursor != '"'; length++) {
        in->cursor++;
        if (length >= X_MAX_TEXT) x_look_ahead(in);
    }
    if (in->cursor == in->end) {
        vrc_loader_stop(in->loader, VRC_ERROR_FORMAT, start, "a string has no closing quote");
        return (x_token){X_END, "", 0};
    }
    in->cursor++;
    return (x_token){X_STRING, text, length <= X_MAX_TEXT ? length : 0};
}

/* Copies the GUID at the cursor to t->guid, and returns where it ends; or NULL if there is none. */
static const unsigned char *scan_guid(x_tokens *t)
{
    const unsigned char *p = t->in.cursor;
    if (*p != '<') return NULL;
    size_t length = 0;
    for (; length < X_GUID_LENGTH && p - t->in.cursor < 2 * X_GUID_LENGTH; p++) {
        if (is_blank(*p)) continue;
        if (ends_word(p)) return NULL;
        t->guid[length++] = (char)(*p >= 'A' && *p <= 'Z' ? *p - 'A' + 'a' : *p);
    }
    return length == X_GUID_LENGTH && p[-1] == '>' ? p : NULL;
}

static bool is_at_guid(x_tokens *t) { return find_token(t) && scan_guid(t); }

static x_token next(x_tokens *t)
{
    if (find_number_in_name(&t->in)) return read_word(t);
    if (!find_token(t)) return (x_token){X_END, "", 0};
    const unsigned char first = *t->in.cursor;
    if (is_brace(first)) return (x_token){first == '{' ? X_OPEN : X_CLOSE, (const char *)t->in.cursor++, 1};
    if (first == '"') return read_string(t);
    const unsigned char *after_guid = scan_guid(t);
    if (!after_guid) return read_word(t);
    t->in.cursor = after_guid;
    return (x_token){X_WORD, t->guid, X_GUID_LENGTH};
}

/* Whether the string at the cursor is one line of text with line ends around it, and is properly closed. */
static bool is_padded_string(const x_input *in)
{
    const unsigned char *p = in->cursor + 1, *limit = in->end - p > X_MAX_TEXT ? p + X_MAX_TEXT : in->end;
    while (p < limit && is_white_space(*p)) p++;
    while (p < limit && *p != '"' && !ends_line(*p)) p++;
    while (p < limit && is_white_space(*p)) p++;
    return *in->cursor == '"' && p < limit && *p == '"' && ends_word(p + 1);
}

/* A file name is on one line. With a missing quote it ends there, so that later meshes are still read. */
static x_token next_file_name(x_tokens *t)
{
    if (!find_token(t) || is_brace(*t->in.cursor) || is_padded_string(&t->in)) return next(t);
    const char *open = (const char *)t->in.cursor,
               *close = vrc_find_closing_quote(open, (const char *)t->in.end);
    if (close && close - open <= X_MAX_TEXT) {
        t->in.cursor = (const unsigned char *)close + VRC_QUOTE_LENGTH;
        return (x_token){X_STRING, open + VRC_QUOTE_LENGTH, (size_t)(close - open) - VRC_QUOTE_LENGTH};
    }
    const bool has_first_quote = *t->in.cursor == '"';
    const unsigned char *name = t->in.cursor + has_first_quote, *end = name;
    while (end < t->in.end && end - name <= X_MAX_TEXT && *end != '"' && !ends_line(*end)) end++;
    if (end - name > X_MAX_TEXT || (has_first_quote && *end == '"')) return next(t);

    const unsigned char *p = name;
    while (p < end && *p != ';' && !is_brace(*p)) p++;
    t->in.cursor = p + (*p == '"');
    while (p > name && is_blank(p[-1])) p--;
    return (x_token){X_WORD, (const char *)name, (size_t)(p - name)};
}

/* Reads what C libraries print for a float that is not finite: nan, -inf, -nan(ind), 1.#QNAN0, -1.#IND00. */
static const unsigned char *scan_non_finite(const unsigned char *p)
{
    static const char *const spellings[] = {"nan", "inf", "1.#", NULL};
    const unsigned char *start = p;
    p += *p == '-' || *p == '+';
    if (vrc_token_find((vrc_token){.text = (const char *)p, .length = 3}, spellings) < 0) return NULL;
    if (p[2] != '#' && p[3] != '(' && !ends_word(p + 3) &&
        !vrc_token_is((vrc_token){.text = (const char *)p, .length = 8}, "infinity"))
        return NULL;
    while (!ends_word(p) && p - start < 32) p++;
    return p;
}

static VRC_NOINLINE bool read_any_float(x_tokens *t, float *out)
{
    if (!find_token(t)) return false;
    const unsigned char *end =
        (const unsigned char *)vrc_parse_float((const char *)t->in.cursor, (const char *)t->in.end, out);
    if (!end || !ends_word(end)) {
        const unsigned char *after_name = scan_non_finite(t->in.cursor);
        if (after_name) {
            *out = NAN;
            end = after_name;
        }
    }
    if (!end || !ends_number(end) || end - t->in.cursor > X_MAX_TEXT) return false;
    t->in.cursor = end;
    return true;
}

/* The slow path. It accepts a sign, and a decimal point followed only by zeros. */
static VRC_NOINLINE bool read_any_integer(x_tokens *t, uint32_t *out)
{
    if (!find_token(t)) return false;
    const unsigned char *start = t->in.cursor, *digits = start + (*start == '-' || *start == '+'),
                        *p = digits;
    uint64_t value = 0;
    for (; is_digit(*p) && value <= UINT32_MAX; p++) value = value * 10 + (*p - '0');
    if (p == digits || value > (*start == '-' ? (uint64_t)INT32_MAX + 1 : UINT32_MAX)) return false;
    if (*p == '.' && p[1] != '#')
        for (p++; *p == '0';) p++;
    if (!ends_number(p) || p - start > X_MAX_TEXT) return false;
    *out = (uint32_t)(*start == '-' ? 0 - value : value);
    t->in.cursor = p;
    return true;
}

/* The next two functions have a fast path for a plain number followed by a separator. A number cut off by the
 * window's end is followed by a NUL, so it takes the slow path. */
static size_t read_floats(x_tokens *t, float *out, size_t count)
{
    const unsigned char *p = t->in.cursor;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *start = skip_separators(p);
        const unsigned char *end =
            (const unsigned char *)decimal_read_plain_float((const char *)start, &out[i]);
        if (VRC_LIKELY(end && classes[*end] & SEPARATOR)) {
            p = end;
            continue;
        }
        t->in.cursor = start;
        if (!read_any_float(t, &out[i])) return i;
        p = t->in.cursor;
    }
    t->in.cursor = p;
    return count;
}

static size_t read_integers(x_tokens *t, uint32_t *out, size_t count)
{
    enum { SAFE_DIGITS = 9 };
    const unsigned char *p = t->in.cursor;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *start = skip_separators(p);
        uint64_t value = 0;
        p = (const unsigned char *)decimal_read_digits((const char *)start, &value);
        out[i] = (uint32_t)value;
        if (VRC_LIKELY(classes[*p] & SEPARATOR && p - start <= SAFE_DIGITS)) continue;
        t->in.cursor = start;
        if (!read_any_integer(t, &out[i])) return i;
        p = t->in.cursor;
    }
    t->in.cursor = p;
    return count;
}

const x_encoding vrc_x_text = {next, next_file_name, is_at_guid, read_integers, read_floats, location, 2};
