/* Reading text formats. The program never leaves the C locale. */
#ifndef VRC_IMPORT_ASSIMP_TEXT_HPP
#define VRC_IMPORT_ASSIMP_TEXT_HPP

#include <optional>
#include <string>
#include <string_view>

/* Converts UTF-8 or UTF-16 that has a byte-order mark to UTF-8 without one. Other bytes stay as they are. */
void decode_text(std::string &bytes);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
bool starts_with(std::string_view text, std::string_view prefix);

/* Ignores the case of the text. */
bool ends_with(std::string_view text, std::string_view lower_case_suffix);

/* The number that is the whole of a word. A decimal comma is accepted, as in Assimp's own readers. */
std::optional<double> to_number(std::string_view word);

/* A number with the digits that a float needs. */
std::string to_text(double number);

/* Reads words and lines. A line ends with LF, CR or CRLF. */
struct text_reader {
    std::string_view rest;
    size_t line = 1; /* The line that `rest` starts on. */

    /* The next word, on this line or a later one. It is empty at the end of the text. */
    std::string_view read_word();

    /* The rest of this line, trimmed. The line's end is consumed. */
    std::string_view read_line();

    /* The next word as a number. Anything else refuses the file. */
    double read_number();
};

#endif
