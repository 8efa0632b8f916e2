/* A sliding window over the body of a .x file. */
#ifndef VRC_MODEL_X_INPUT_H
#define VRC_MODEL_X_INPUT_H

#include "model/x/mszip.h"

enum {
    X_MAX_TEXT = 4096, /* Of a name, a number or a string. */
    X_LOOKAHEAD = X_MAX_TEXT + 64,
    X_PADDING = 16 /* Zeros after the window, so that scans need no bounds check. */
};

typedef struct x_input {
    const unsigned char *cursor, *end;
    const unsigned char *refill_at; /* Before here, the lookahead or the rest of the file is in the window. */
    unsigned char *window;
    uint64_t end_offset; /* An offset in the decompressed file. */
    loader *loader;
    byte_source *source;
    mszip *compressed; /* NULL when it is not compressed. */
    bool is_at_eof;
    bool is_binary, has_doubles;
    uint64_t line;                /* The line that `counted` is on. */
    const unsigned char *counted; /* At or before the cursor. The byte before it is in the window too. */
} x_input;

static inline bool is_blank(unsigned char c) { return c == ' ' || c == '\t'; }
static inline bool is_white_space(unsigned char c) { return is_blank(c) || c == '\n' || c == '\r'; }

/* Reads the header, which the source is at. */
bool vrc_x_open_input(x_input *in, loader *l, byte_source *source);

/* Advances the window, which invalidates pointers into it. */
void vrc_x_refill(x_input *in);

/* Brings X_LOOKAHEAD bytes into the window, or all that are left, and returns how many it holds. */
static inline size_t x_look_ahead(x_input *in)
{
    if (in->cursor >= in->refill_at) vrc_x_refill(in);
    return (size_t)(in->end - in->cursor);
}

static inline uint64_t x_offset(const x_input *in) { return in->end_offset - (size_t)(in->end - in->cursor); }

/* The line that the cursor is on. */
uint64_t vrc_x_line(x_input *in);

/* An upper bound on the bytes after the cursor. */
uint64_t vrc_x_max_bytes_left(const x_input *in);

#endif
