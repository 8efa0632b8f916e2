/* The token interface of the text and binary encodings. Commas and semicolons are not tokens, because
 * exporters put them anywhere and the counts alone give the structure. */
#ifndef VRC_MODEL_X_TOKENS_H
#define VRC_MODEL_X_TOKENS_H

#include "model/x/input.h"

typedef enum x_token_kind {
    X_END, /* Of the file, or the load has failed. */
    X_OPEN,
    X_CLOSE,
    X_WORD,
    X_STRING,
    X_VALUES /* One or more unread numbers. In text, a name that starts like a number too. */
} x_token_kind;

typedef struct x_token {
    x_token_kind kind;
    const char *text; /* Valid until the next call. A string longer than X_MAX_TEXT is empty. */
    size_t length;
} x_token;

enum { X_GUID_LENGTH = sizeof "<01234567-0123-0123-0123-0123456789ab>" - 1 };

typedef struct x_tokens x_tokens;

typedef struct x_encoding {
    /* A GUID comes as a word, with its angle brackets and in lower case. */
    x_token (*next)(x_tokens *t);
    x_token (*next_file_name)(x_tokens *t); /* Gives X_WORD if a quote is missing. */
    bool (*is_at_guid)(x_tokens *t);

    /* These stop before anything that is not such a number, and return how many they read. A negative
     * integer wraps around. Floats need not be finite. */
    size_t (*read_integers)(x_tokens *t, uint32_t *out, size_t count);
    size_t (*read_floats)(x_tokens *t, float *out, size_t count);

    file_location (*location)(x_tokens *t);
    unsigned min_number_size; /* In bytes. */
} x_encoding;

struct x_tokens {
    x_input in;
    const x_encoding *encoding;
    char guid[X_GUID_LENGTH + 1];

    /* Text: spaces outside ASCII do not split a word, so that a name keeps its bytes. */
    bool is_in_name;

    /* Binary. */
    uint32_t list_left;
    bool is_float_list;
};

extern const x_encoding vrc_x_text, vrc_x_binary;

static inline x_token x_next(x_tokens *t)
{
    return loader_ok(t->in.loader) ? t->encoding->next(t) : (x_token){X_END, "", 0};
}

static inline file_location x_location(x_tokens *t) { return t->encoding->location(t); }

static inline bool x_read_integers(x_tokens *t, uint32_t *out, size_t count)
{
    return t->encoding->read_integers(t, out, count) == count;
}

static inline bool x_read_floats(x_tokens *t, float *out, size_t count)
{
    return t->encoding->read_floats(t, out, count) == count;
}

/* Returns whether a number came next. */
static inline bool x_skip_number(x_tokens *t)
{
    float unused;
    return x_read_floats(t, &unused, 1);
}

/* Whether the rest of the file could hold so many numbers. */
static inline bool x_could_hold(const x_tokens *t, uint64_t count)
{
    return count * t->encoding->min_number_size <= vrc_x_max_bytes_left(&t->in);
}

/* Reads the length of an array whose items are at least `numbers_each` numbers, if the file could hold it. */
static inline bool x_read_count(x_tokens *t, uint32_t *count, unsigned numbers_each)
{
    return x_read_integers(t, count, 1) && x_could_hold(t, (uint64_t)*count * numbers_each);
}

#endif
