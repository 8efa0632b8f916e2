/* Assimp takes a padded binary STL for text, and skips any word of a text one that it does not know. */
#include "channel.hpp"
#include "rewrite.hpp"
#include "text.hpp"

#include <cmath>

namespace
{
constexpr size_t title_size = 80, header_size = 84, facet_size = 50;

uint64_t stated_size(const std::string &bytes)
{
    uint64_t count = 0;
    for (size_t i = header_size; i > title_size; i--) count = count << 8 | static_cast<uint8_t>(bytes[i - 1]);
    return header_size + count * facet_size;
}

struct solid {
    std::string name;
    size_t first_facet;
};

struct text_stl {
    std::vector<solid> solids;
    std::vector<point> normals, corners;
};

/* Exporters write a degenerate facet's normal in many ways. A zero normal is computed later. */
point read_normal(text_reader &in)
{
    point normal;
    for (double &value : normal) {
        value = to_number(in.read_word()).value_or(0);
        if (!std::isfinite(value)) value = 0;
    }
    return normal;
}

/* The next word in lower case, after any comment lines. "end loop" and the like are one word. */
std::string read_keyword(text_reader &in)
{
    std::string word;
    while (starts_with(word = lower_case(in.read_word()), "#")) in.read_line();
    return word == "end" ? word + lower_case(in.read_word()) : word;
}

/* A solid's name is the rest of its line, unless the facets stand on that line too. */
std::string read_name(text_reader &in)
{
    const std::string_view line = text_reader(in).read_line();
    const size_t facets = lower_case(line).find("facet normal ");
    if (facets == line.npos) return std::string(in.read_line());
    in.rest.remove_prefix(static_cast<size_t>(line.data() - in.rest.data()) + facets);
    return std::string(line.substr(0, facets));
}

/* Reads what follows the word "facet". */
void read_facet(text_reader &in, text_stl &stl)
{
    stl.normals.emplace_back();
    for (std::string word; (word = read_keyword(in)) != "endfacet";) {
        if (word == "normal")
            stl.normals.back() = read_normal(in);
        else if (word == "vertex")
            stl.corners.push_back({in.read_number(), in.read_number(), in.read_number()});
        else if (word.empty())
            refuse(VRC_ERROR_FORMAT, in.line, "the file ends within a facet");
        else if (word != "outer" && word != "loop" && word != "endloop")
            refuse(VRC_ERROR_FORMAT, in.line, quote(word) + " does not belong in a facet");
    }
    if (stl.corners.size() != 3 * stl.normals.size())
        refuse(VRC_ERROR_FORMAT, in.line, "the facet does not have three vertices");
}

text_stl read_solids(text_reader in)
{
    text_stl stl;
    bool is_in_solid = false;
    for (std::string word; !(word = read_keyword(in)).empty();) {
        if (word == "solid") {
            stl.solids.push_back({read_name(in), stl.normals.size()});
            is_in_solid = true;
        } else if (is_in_solid && word == "facet") {
            read_facet(in, stl);
        } else if (is_in_solid && starts_with(word, "endsolid")) {
            if (lower_case(text_reader(in).read_line()).find("facet normal ") != std::string::npos)
                refuse(VRC_ERROR_FORMAT, in.line, "several solids stand on one line");
            in.read_line();
            is_in_solid = false;
        } else if (is_in_solid && word == "color") {
            warn("the colour of a solid was left out");
            in.read_line();
        } else {
            refuse(VRC_ERROR_FORMAT, in.line,
                   quote(word) + " stands where " + quote(is_in_solid ? "facet" : "solid") + " is expected");
        }
    }
    if (is_in_solid) warn("the file ends without \"endsolid\", so it may be cut short");
    if (stl.normals.empty()) refuse(VRC_ERROR_FORMAT, 0, "it has no facets");
    return stl;
}

std::string line_of(const char *keyword, const point &p)
{
    return keyword + (' ' + to_text(p[0])) + ' ' + to_text(p[1]) + ' ' + to_text(p[2]) + '\n';
}
} // namespace

/* A count under 2^24 has a NUL byte. Text has one only as UTF-16, which starts with a byte-order mark. */
bool is_binary_stl(const std::string &bytes)
{
    if (bytes.size() < header_size) return false;
    const bool is_utf16 = starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff");
    return stated_size(bytes) == bytes.size() || (!is_utf16 && bytes.find('\0') < header_size);
}

rewritten_file rewrite_binary_stl(std::string bytes)
{
    const uint64_t size = stated_size(bytes);
    const std::string counts = "its header states " + std::to_string((size - header_size) / facet_size) +
                               " facets, but it holds " +
                               std::to_string((bytes.size() - header_size) / facet_size);
    if (size > bytes.size()) refuse(VRC_ERROR_FORMAT, 0, counts);
    const std::string_view padding = std::string_view(bytes).substr(static_cast<size_t>(size));
    if (padding.size() >= facet_size && !trim(padding).empty()) refuse(VRC_ERROR_FORMAT, 0, counts);
    bytes.resize(static_cast<size_t>(size));
    if (static_cast<uint8_t>(bytes[0]) > 127 || bytes[0] == '\0') bytes[0] = ' '; /* Not a byte-order mark. */
    return {std::move(bytes)};
}

rewritten_file rewrite_text_stl(const std::string &text)
{
    text_stl stl = read_solids({text});
    rewritten_file out{"", move_to_origin(stl.corners)};
    for (size_t s = 0; s < stl.solids.size(); s++) {
        const size_t end = s + 1 < stl.solids.size() ? stl.solids[s + 1].first_facet : stl.normals.size();
        if (stl.solids[s].first_facet == end) continue;
        out.bytes += "solid " + std::string(text_reader{stl.solids[s].name}.read_word()) + '\n';
        for (size_t facet = stl.solids[s].first_facet; facet < end; facet++) {
            out.bytes += line_of("facet normal", stl.normals[facet]);
            for (size_t i = 0; i < 3; i++) out.bytes += line_of("vertex", stl.corners[3 * facet + i]);
        }
        out.bytes += "endsolid\n";
    }
    return out;
}
