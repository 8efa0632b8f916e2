/* The lexer for hand-written text formats: .world and skeleton files.
 *
 * The text is UTF-8, with or without a byte-order mark, and with any line ends. Whitespace separates tokens,
 * except inside straight double quotes or typographic quotes. # or // at the start of a token begins a
 * comment.
 *
 * Only the first error is recorded. After it, the lexer is at the end of the text and every read returns
 * zero, so a parser needs to check `status` only before it acts on what it has read. Nothing here
 * allocates. */
#ifndef VRC_CORE_LEXER_H
#define VRC_CORE_LEXER_H

#include "core/compiler.h"

#include <vrcollide/core.h>

typedef struct vrc_token {
    const char *text; /* Points into the file, with no quotes and no NUL. NULL after the last token. */
    size_t length;
    uint32_t line;
    bool is_quoted; /* A quoted token is never a keyword or a number. */
    bool starts_line;
} vrc_token;

typedef struct vrc_lexer {
    vrc_token next; /* The lookahead token. */
    vrc_token last; /* The token consumed last. */
    vrc_status status;
    vrc_error *error;
    const char *path;
    const char *cursor, *end;
    uint32_t line;
} vrc_lexer;

/* The arguments for a "%.*s" that prints up to 48 bytes of a token. */
#define VRC_TOKEN_ARGS(token) (int)((token).length < 48 ? (token).length : 48), (token).text

/* The bytes must outlive the lexer and its tokens. `path` is for messages. It and `error` may be NULL. */
void vrc_lexer_open(vrc_lexer *lexer, const void *bytes, size_t size, const char *path, vrc_error *error);

/* Records the error "PATH: line N: CAUSE", unless there already is one. A line of 0 is left out. */
void vrc_lexer_fail(vrc_lexer *lexer, vrc_status status, uint32_t line, const char *format, ...)
    VRC_PRINTF(4, 5);

/* Fails with "expected WHAT after LAST, but found NEXT". */
void vrc_lexer_fail_expected(vrc_lexer *lexer, const char *what);

/* Reads the line "FORMAT VERSION" and returns the version, from 1 to `newest`. Earlier lines are skipped as a
 * title, unless one starts with a keyword in the NULL-terminated list `statements`. */
uint32_t vrc_lexer_version(vrc_lexer *lexer, const char *format, uint32_t newest,
                           const char *const *statements);

vrc_token vrc_lexer_advance(vrc_lexer *lexer);

/* Whether the next token is on the same line as the last. */
static inline bool vrc_lexer_line_continues(const vrc_lexer *lexer)
{
    return lexer->next.text && !lexer->next.starts_line;
}

/* Consumes the next token if it is this keyword. Give the keyword in lower case. */
bool vrc_lexer_accept(vrc_lexer *lexer, const char *keyword);

/* Consumes a non-empty token on the current line. `what` describes it in the error, as in "a name". */
vrc_token vrc_lexer_name(vrc_lexer *lexer, const char *what);

/* Whether the next token, on any line, starts like a number. */
bool vrc_lexer_at_number(const vrc_lexer *lexer);

/* Consumes a finite number, on any line. A comma may follow it. */
float vrc_lexer_number(vrc_lexer *lexer);

/* The same for an unsigned 32-bit integer, in decimal or, after 0x, in hexadecimal. */
uint32_t vrc_lexer_uint32(vrc_lexer *lexer);

/* Whether a token is this keyword, ignoring case. Give the keyword in lower case. */
bool vrc_token_is(vrc_token token, const char *keyword);

/* The index of a token in a NULL-terminated list of keywords, or -1. */
int vrc_token_find(vrc_token token, const char *const *keywords);

/* Compares two tokens like strcmp, ignoring ASCII case. */
int vrc_token_compare(vrc_token a, vrc_token b);

/* Wraps a C string as a token. */
vrc_token vrc_token_from(const char *text);

#endif
