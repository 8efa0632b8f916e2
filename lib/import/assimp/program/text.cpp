#include "text.hpp"

#include "channel.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace
{
bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/* NUL and Ctrl-Z pad the ends of old files. */
bool is_space(char c) { return c == ' ' || c == '\t' || is_line_end(c) || c == '\0' || c == '\x1a'; }
} // namespace

void decode_text(std::string &bytes)
{
    if (starts_with(bytes, "\xef\xbb\xbf")) bytes.erase(0, 3);
    const bool is_big_endian = starts_with(bytes, "\xfe\xff");
    if (!is_big_endian && !starts_with(bytes, "\xff\xfe")) return;
    std::u16string units;
    for (size_t i = 2; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>(static_cast<uint8_t>(bytes[i + !is_big_endian]) << 8 |
                                       static_cast<uint8_t>(bytes[i + is_big_endian]));
    try {
        bytes = std::filesystem::path(units)
                    .u8string(); /* C++17 has no other conversion that is not deprecated. */
    } catch (const std::exception &) {
        refuse(VRC_ERROR_FORMAT, 0, "it starts as UTF-16, but is not valid UTF-16");
    }
}

std::string lower_case(std::string_view text)
{
    std::string result(text);
    for (char &c : result)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string_view trim(std::string_view text)
{
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool starts_with(std::string_view text, std::string_view prefix)
{
    return text.substr(0, prefix.size()) == prefix;
}

bool ends_with(std::string_view text, std::string_view lower_case_suffix)
{
    const size_t size = lower_case_suffix.size();
    return text.size() >= size && lower_case(text.substr(text.size() - size)) == lower_case_suffix;
}

std::optional<double> to_number(std::string_view word)
{
    std::string text(word);
    std::replace(text.begin(), text.end(), ',', '.');
    char *end;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size()) return std::nullopt;
    return number;
}

std::string to_text(double number)
{
    char text[32];
    std::snprintf(text, sizeof text, "%.9g", number);
    return text;
}

std::string_view text_reader::read_word()
{
    while (!rest.empty() && is_space(rest.front())) {
        if (is_line_end(rest.front()))
            read_line();
        else
            rest.remove_prefix(1);
    }
    size_t size = 0;
    while (size < rest.size() && !is_space(rest[size])) size++;
    const std::string_view word = rest.substr(0, size);
    rest.remove_prefix(size);
    return word;
}

std::string_view text_reader::read_line()
{
    size_t size = 0;
    while (size < rest.size() && !is_line_end(rest[size])) size++;
    const std::string_view text = rest.substr(0, size);
    rest.remove_prefix(size);
    if (!rest.empty()) {
        rest.remove_prefix(starts_with(rest, "\r\n") ? 2 : 1);
        line++;
    }
    return trim(text);
}

double text_reader::read_number()
{
    const std::string_view word = read_word();
    if (word.empty()) refuse(VRC_ERROR_FORMAT, line, "the file ends where a number is expected");
    const std::optional<double> number = to_number(word);
    if (!number) refuse(VRC_ERROR_FORMAT, line, quote(word) + " is not a number");
    return *number;
}
