/* The binary tokenizer. Number lists can span template members, so they are read as one stream. */
#include "model/x/tokens.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    TOKEN_PADDING = 0,
    TOKEN_NAME = 1,
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_GUID = 5,
    TOKEN_INTEGER_LIST = 6,
    TOKEN_FLOAT_LIST = 7,
    TOKEN_OPEN = 10,
    TOKEN_CLOSE = 11,
    TOKEN_DOT = 18, /* From TOKEN_CLOSE to here is the punctuation of templates. */
    TOKEN_COMMA = 19,
    TOKEN_SEMICOLON = 20,
    TOKEN_TEMPLATE = 31,
    TOKEN_FIRST_KEYWORD = 40,
    TOKEN_LAST_KEYWORD = 52,
    NO_TOKEN = -1
};

enum { TOKEN_SIZE = 2, GUID_SIZE = 16 };

static const x_token end_token = {X_END, "", 0};

static file_location location(x_tokens *t) { return x_offset(&t->in); }

static bool refuse_end(x_tokens *t)
{
    return loader_fail(t->in.loader, VRC_ERROR_FORMAT, t->in.end_offset, "the file ends within a token");
}

/* The next few bytes, or NULL. */
static const unsigned char *take(x_tokens *t, size_t size)
{
    if (x_look_ahead(&t->in) < size && !refuse_end(t)) return NULL;
    t->in.cursor += size;
    return t->in.cursor - size;
}

static bool skip(x_tokens *t, uint64_t size)
{
    while (size > 0) {
        const size_t held = x_look_ahead(&t->in);
        if (!held) return refuse_end(t);
        const size_t step = size < held ? (size_t)size : held;
        t->in.cursor += step;
        size -= step;
    }
    return true;
}

/* Reads the length that follows a token. */
static bool take_length(x_tokens *t, size_t item_size, uint32_t *length)
{
    const file_location start = location(t);
    const unsigned char *bytes = take(t, sizeof *length);
    if (!bytes) return false;
    *length = read_le32(bytes);
    return (uint64_t)*length * item_size <= vrc_x_max_bytes_left(&t->in) ||
           loader_fail(t->in.loader, VRC_ERROR_FORMAT, start, "a length of %u runs past the end of the file",
                       *length);
}

/* The next token that is not a separator, without taking it. */
static int peek(x_tokens *t)
{
    for (; x_look_ahead(&t->in) >= TOKEN_SIZE; t->in.cursor += TOKEN_SIZE) {
        const int token = read_le16(t->in.cursor);
        if (token != TOKEN_PADDING && token != TOKEN_COMMA && token != TOKEN_SEMICOLON) return token;
    }
    return NO_TOKEN;
}

static size_t number_size(const x_tokens *t) { return t->is_float_list && t->in.has_doubles ? 8 : 4; }

/* Moves to the next number, if that is what comes next. */
static bool find_number(x_tokens *t)
{
    while (t->list_left == 0) {
        const int token = peek(t);
        if (token != TOKEN_INTEGER && token != TOKEN_INTEGER_LIST && token != TOKEN_FLOAT_LIST) return false;
        t->in.cursor += TOKEN_SIZE;
        t->is_float_list = token == TOKEN_FLOAT_LIST;
        uint32_t length = 1;
        if (token != TOKEN_INTEGER && !take_length(t, number_size(t), &length)) return false;
        t->list_left = length;
    }
    return x_look_ahead(&t->in) >= number_size(t) || refuse_end(t);
}

/* The number at the cursor. Every kind fits a double exactly. */
static double peek_number(const x_tokens *t)
{
    const uint32_t low = read_le32(t->in.cursor);
    if (!t->is_float_list) return low;
    if (!t->in.has_doubles) {
        float value;
        memcpy(&value, &low, sizeof value);
        return value;
    }
    const uint64_t bits = (uint64_t)read_le32(t->in.cursor + 4) << 32 | low;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void skip_number(x_tokens *t)
{
    t->in.cursor += number_size(t);
    t->list_left--;
}

static size_t read_floats(x_tokens *t, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++, skip_number(t)) {
        if (!find_number(t)) return i;
        const double value = peek_number(t);
        out[i] = fabs(value) <= FLT_MAX ? (float)value : NAN;
    }
    return count;
}

static size_t read_integers(x_tokens *t, uint32_t *out, size_t count)
{
    for (size_t i = 0; i < count; i++, skip_number(t)) {
        if (!find_number(t) || t->is_float_list) return i;
        out[i] = read_le32(t->in.cursor);
    }
    return count;
}

static x_token read_text(x_tokens *t, x_token_kind kind)
{
    uint32_t length;
    if (!take_length(t, 1, &length)) return end_token;
    if (length > X_MAX_TEXT) {
        if (kind == X_WORD)
            vrc_loader_stop(t->in.loader, VRC_ERROR_LIMIT, location(t),
                            "a name is longer than the limit of %d bytes", X_MAX_TEXT);
        return skip(t, length) ? (x_token){kind, "", 0} : end_token;
    }
    const char *text = (const char *)take(t, length);
    if (!text) return end_token;
    const char *nul = memchr(text, '\0', length);
    return (x_token){kind, text, nul ? (size_t)(nul - text) : length};
}

static x_token read_guid(x_tokens *t)
{
    const unsigned char *b = take(t, GUID_SIZE);
    if (!b) return end_token;
    snprintf(t->guid, sizeof t->guid, "<%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x>", read_le32(b),
             read_le16(b + 4), read_le16(b + 6), b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15]);
    return (x_token){X_WORD, t->guid, X_GUID_LENGTH};
}

static bool is_at_guid(x_tokens *t) { return t->list_left == 0 && peek(t) == TOKEN_GUID; }

static x_token next(x_tokens *t)
{
    if (find_number(t)) {
        const uint64_t size = (uint64_t)t->list_left * number_size(t);
        t->list_left = 0;
        return skip(t, size) ? (x_token){X_VALUES, "", 0} : end_token;
    }
    const int token = peek(t);
    if (token == NO_TOKEN || !loader_ok(t->in.loader)) return end_token;
    t->in.cursor += TOKEN_SIZE;
    switch (token) {
    case TOKEN_NAME: return read_text(t, X_WORD);
    case TOKEN_STRING: return read_text(t, X_STRING);
    case TOKEN_GUID: return read_guid(t);
    case TOKEN_OPEN: return (x_token){X_OPEN, "{", 1};
    case TOKEN_CLOSE: return (x_token){X_CLOSE, "}", 1};
    case TOKEN_TEMPLATE: return (x_token){X_WORD, "template", sizeof "template" - 1};
    default: break;
    }
    if ((token > TOKEN_CLOSE && token <= TOKEN_DOT) ||
        (token >= TOKEN_FIRST_KEYWORD && token <= TOKEN_LAST_KEYWORD))
        return (x_token){X_WORD, "", 0};
    vrc_loader_stop(t->in.loader, VRC_ERROR_FORMAT, location(t) - TOKEN_SIZE, "%d is not a token", token);
    return end_token;
}

const x_encoding vrc_x_binary = {next, next, is_at_guid, read_integers, read_floats, location, 4};
