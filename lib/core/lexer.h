/* The words of a text file that a person has written.
 *
 * The text is UTF-8, with or without a byte-order mark, and with any line ends. Spaces and tabs part words,
 * double quotes join them, and # or // at the start of a word begins a comment.
 *
 * The first failure sticks: from then on the text seems to have ended and every reader gives zero, so a
 * parser need look at `status` only before it acts on what it has read. Nothing here allocates. */
#ifndef VRC_CORE_LEXER_H
#define VRC_CORE_LEXER_H

#include "core/compiler.h"

#include <vrcollide/core.h>

typedef struct vrc_token {
    const char *text; /* Within the file's bytes, without quotes or a NUL. NULL past the last word. */
    size_t length;
    uint32_t line;
    bool is_quoted; /* Then it is neither a keyword nor a number. */
    bool starts_line;
} vrc_token;

typedef struct vrc_lexer {
    vrc_token next; /* What vrc_lexer_take will give. */
    vrc_token last; /* What it gave last. */
    vrc_status status;
    vrc_error *error;
    const char *path;
    const char *cursor, *end;
    uint32_t line;
} vrc_lexer;

/* The arguments for a "%.*s" that shows a word, or the start of a long one. */
#define VRC_SHOW_TOKEN(word) (int)((word).length < 48 ? (word).length : 48), (word).text

/* The bytes must outlast the words. `path` is for messages; it and `error` may be NULL. */
void vrc_lexer_open(vrc_lexer *words, const void *bytes, size_t size, const char *path, vrc_error *error);

/* Stops the reading with "PATH: line N: CAUSE", unless it has already failed. A line of 0 is left out. */
void vrc_lexer_fail(vrc_lexer *words, vrc_status status, uint32_t line, const char *format, ...)
    VRC_PRINTF(4, 5);

/* Fails with "expected WHAT after LAST, but found NEXT". */
void vrc_lexer_fail_expected(vrc_lexer *words, const char *what);

/* Reads the line "FORMAT VERSION" and returns the version, from 1 to `newest`. Lines before it are a title
 * and are skipped, unless one starts with a word of `statements`, a list that ends with NULL. */
uint32_t vrc_lexer_version(vrc_lexer *words, const char *format, uint32_t newest,
                           const char *const *statements);

vrc_token vrc_lexer_take(vrc_lexer *words);

/* Whether the next word is on the same line as the last. */
static inline bool vrc_lexer_line_goes_on(const vrc_lexer *words)
{
    return words->next.text && !words->next.starts_line;
}

/* Takes the next word if it is this keyword, which is given in lower case. */
bool vrc_lexer_accept(vrc_lexer *words, const char *keyword);

/* Takes a word, which must be on the same line and not be empty. `what` is such as "a name". */
vrc_token vrc_lexer_name(vrc_lexer *words, const char *what);

/* Whether the next word, on whatever line, starts like a number. */
bool vrc_lexer_at_number(const vrc_lexer *words);

/* Takes a finite number, on whatever line. A comma may follow it. */
float vrc_lexer_number(vrc_lexer *words);

/* The same for a whole number of up to 32 bits, in decimal or after 0x in hexadecimal. */
uint32_t vrc_lexer_whole_number(vrc_lexer *words);

/* Whether a word is a keyword, in any case. Give the keyword in lower case. */
bool vrc_token_is(vrc_token word, const char *keyword);

/* A word's place in a list of keywords that ends with NULL, or -1. */
int vrc_token_find(vrc_token word, const char *const *keywords);

/* Orders two words like strcmp, but without regard to the case of A to Z. */
int vrc_token_compare(vrc_token a, vrc_token b);

/* A C string as a word, to compare with others. */
vrc_token vrc_token_from(const char *text);

#endif
