#include "channel.hpp"
#include "ply.hpp"
#include "text.hpp"

#include <cmath>
#include <cstring>

namespace
{
constexpr ply_type types[] = {{"char", "int8", 1, true, false},    {"uchar", "uint8", 1, false, false},
                              {"short", "int16", 2, true, false},  {"ushort", "uint16", 2, false, false},
                              {"int", "int32", 4, true, false},    {"uint", "uint32", 4, false, false},
                              {"float", "float32", 4, true, true}, {"double", "float64", 8, true, true}};

struct ply_reader {
    text_reader in;
    bool is_binary = false, is_big_endian = false;

    [[noreturn]] void fail(const std::string &message) const
    {
        refuse(VRC_ERROR_FORMAT, is_binary ? 0 : in.line, message);
    }

    /* Every item takes at least one byte. */
    size_t to_count(double count) const
    {
        if (!(count >= 0 && count <= static_cast<double>(in.rest.size())) || count != std::floor(count))
            fail("a count of " + to_text(count) + " does not fit the file");
        return static_cast<size_t>(count);
    }
};

const ply_type *type_named(const ply_reader &r, std::string_view word)
{
    const std::string name = lower_case(word);
    for (const ply_type &type : types)
        if (name == type.name || name == type.sized_name) return &type;
    r.fail(quote(word) + " is not a PLY type");
}

ply_property read_property(ply_reader &r)
{
    ply_property property{};
    std::string_view type = r.in.read_word();
    if (lower_case(type) == "list") {
        property.count_type = type_named(r, r.in.read_word());
        type = r.in.read_word();
    }
    property.type = type_named(r, type);
    property.name = lower_case(r.in.read_word());
    return property;
}

void read_header(ply_reader &r, ply_file &file)
{
    if (lower_case(r.in.read_word()) != "ply") r.fail("a PLY file starts with \"ply\"");
    const char *const line_end = r.in.rest.data();
    const bool has_bare_cr = starts_with(r.in.rest, "\r") && !starts_with(r.in.rest, "\r\n");
    std::string format;
    for (std::string word; (word = lower_case(r.in.read_word())) != "end_header"; r.in.read_line()) {
        if (word.empty()) r.fail("the file ends within its header");
        if (word == "format") {
            format = lower_case(r.in.read_word());
        } else if (word == "element") {
            file.elements.push_back({lower_case(r.in.read_word()), r.to_count(r.in.read_number()), {}});
        } else if (word == "property") {
            if (file.elements.empty()) r.fail("a property stands before any element");
            file.elements.back().properties.push_back(read_property(r));
        } else if (word == "comment") {
            text_reader comment{text_reader(r.in).read_line()};
            if (comment.read_word() != "TextureFile") continue;
            if (file.texture.empty())
                file.texture = comment.read_line();
            else
                warn("only the first texture is used");
        } else if (word != "obj_info") {
            warn("line " + std::to_string(r.in.line) + ": the header line " + quote(word) + " was skipped");
        }
    }
    if (format != "ascii" && format != "binary_little_endian" && format != "binary_big_endian")
        r.fail(quote(format) + " is not a PLY format");
    r.is_binary = format != "ascii";
    r.is_big_endian = format == "binary_big_endian";
    if (has_bare_cr && !r.in.rest.empty() && r.in.rest.front() == *line_end)
        r.in.rest.remove_prefix(1); /* A line feed after it is data. */
    else
        r.in.read_line();
}

double read_value(ply_reader &r, const ply_type &type)
{
    if (!r.is_binary) return r.in.read_number();
    if (r.in.rest.size() < type.size) r.fail("the file ends before the last item that its header states");
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << 8 | static_cast<uint8_t>(r.in.rest[r.is_big_endian ? i : type.size - 1 - i]);
    r.in.rest.remove_prefix(type.size);
    if (!type.is_float) {
        const double range = std::ldexp(1, 8 * static_cast<int>(type.size)),
                     value = static_cast<double>(bits);
        return type.is_signed && value >= range / 2 ? value - range : value;
    }
    const auto low_bits = static_cast<uint32_t>(bits);
    float narrow;
    double wide;
    std::memcpy(&narrow, &low_bits, sizeof narrow);
    std::memcpy(&wide, &bits, sizeof wide);
    return type.size == sizeof narrow ? narrow : wide;
}

void read_item(ply_reader &r, ply_element &element)
{
    for (ply_property &property : element.properties) {
        const size_t count = property.count_type ? r.to_count(read_value(r, *property.count_type)) : 1;
        for (size_t i = 0; i < count; i++) property.values.push_back(read_value(r, *property.type));
        if (property.count_type) property.starts.push_back(property.values.size());
    }
    if (!r.is_binary && !text_reader(r.in).read_line().empty())
        r.fail("the values do not match the header's properties for " + quote(element.name));
}
} // namespace

ply_file parse_ply(const std::string &bytes)
{
    ply_reader r{{bytes}};
    ply_file file;
    read_header(r, file);
    for (ply_element &element : file.elements)
        for (size_t i = 0; i < element.count && !element.properties.empty(); i++) read_item(r, element);
    if (!trim(r.in.rest).empty()) {
        r.in.read_word();
        r.fail("it has more data than its header states");
    }
    return file;
}
