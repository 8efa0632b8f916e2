/* The lines, words and numbers of OBJ and MTL files. */
#ifndef VRC_IMPORT_OBJ_LINES_H
#define VRC_IMPORT_OBJ_LINES_H

#include "import/files.h"

typedef struct obj_word {
    const char *start, *end;
} obj_word;

/* The arguments for "%.*s", cut to a length that suits a message. */
#define WORD_ARGUMENTS(word) (int)(word_length(word) < 40 ? word_length(word) : 40), (word).start

typedef struct obj_lines {
    const char *at, *line_end, *end;
    file_location line;
} obj_lines;

static inline size_t word_length(obj_word word) { return (size_t)(word.end - word.start); }

/* Returns NULL, or why the file cannot be read as text. */
const char *vrc_obj_begin(obj_lines *lines, file_content file);

/* Moves to the next line that is neither blank nor a comment, and gives its first word. */
bool vrc_obj_next_line(obj_lines *lines, obj_word *keyword);

/* False at a comment or the end of the line. A backslash at the end continues the line. */
bool vrc_obj_next_word(obj_lines *lines, obj_word *word);

/* The rest of the line as a name, without quotes. A # starts a comment only if it is a word by itself,
 * because names such as "Material #25" are common. */
obj_word vrc_obj_rest(obj_lines *lines);

/* Whether a word is in a list of words, each of which ends in a space, in either letter case. */
bool vrc_obj_is(obj_word word, const char *lower_case_list);

/* Accepts a decimal comma, and the spellings of NaN and infinity, which all give NaN. */
bool vrc_obj_parse_number(obj_word word, float *out);

/* Reads numbers to the end of the line, and returns their count. Stores no more than `capacity`. `bad` gets
 * the word that is not a number, or an empty one. */
size_t vrc_obj_read_numbers(obj_lines *lines, float *out, size_t capacity, obj_word *bad);

#endif
