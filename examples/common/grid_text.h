/* Reads grids of numbers in text files, such as boards and mazes: lines, words and errors. */
#ifndef COMMON_GRID_TEXT_H
#define COMMON_GRID_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "util.h"

enum { GRID_MAX_BYTES = 64 << 20 };

typedef struct grid_error {
    char message[200]; /* It starts with the line and the column, if the error has a position. */
} grid_error;

typedef struct text_lines {
    const char *next, *end;
    size_t count;
} text_lines;

/* A line without its comment. A copy of it can be read ahead. */
typedef struct text_line {
    const char *start, *next, *end;
    const char *comment_end; /* The same as `end` where it has no comment. */
    size_t number;
    const char *extra_separators; /* Characters that separate words, besides spaces and punctuation. */
} text_line;

typedef struct word {
    const char *start;
    size_t length; /* Zero at the line's end. */
} word;

/* A file's bytes, for free(). Dies when it cannot be read or is too large. */
char *read_grid_file(const char *path, size_t *size);

/* Writes an error at the character `at` of a line, or for the whole text if `at` is NULL. Returns false. */
bool grid_fail(grid_error *error, const text_line *line, const char *at, const char *format, ...)
    PRINTF_LIKE(4);

/* Skips a byte-order mark. Fails on a zero byte, which UTF-16 is full of. */
bool begin_lines(const char *text, size_t size, text_lines *lines, grid_error *error);

/* Lines end in LF, CR or both. # and // start comments, but not the # of a spreadsheet's error. */
bool next_line(text_lines *lines, text_line *line);

/* Whether it holds what a spreadsheet leaves in place of a number, such as #DIV/0! or #N/A. */
bool has_spreadsheet_error(text_line line);

word next_word(text_line *line);

/* The length in bytes of the space, comma, semicolon or double quote at `at`, or 0. */
size_t padding_length(const char *at, const char *end);

/* The rest of the line as a file name. In quotes, or before its extension, # and // are part of it. */
word read_file_name(text_line line);

/* The empty spreadsheet columns to the left of a grid. Initialise it with {0}. */
typedef struct grid_margin {
    bool is_known;
    size_t width;
} grid_margin;

/* Fails on a spreadsheet's row that has decimal commas, or an empty field where a number could be meant. A
 * cell has `cell_size` numbers, and fewer empty fields than that may stand between cells. */
bool check_fields(text_line line, size_t cell_size, grid_margin *margin, grid_error *error);

/* Whether it is a lower-case keyword, in any case. */
bool word_is(word w, const char *keyword);

/* The value of a whole number, as 12 or 12.0, clamped to 1,000,000,000; otherwise -1. */
long word_number(word w);

#endif
