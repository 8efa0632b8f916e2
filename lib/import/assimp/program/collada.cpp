/* Assimp aborts on <skew>, needs <rotate> to have a unit axis and <up_axis> to have no spaces, and ignores
 * any <asset> but the file's own. Those elements are replaced, and the rest of the text is left to Assimp. */
#include "channel.hpp"
#include "rewrite.hpp"
#include "text.hpp"

#include <algorithm>
#include <assimp/types.h>
#include <cmath>
#include <set>

namespace
{
using vector = aiVector3t<double>;

/* A start tag, and the text up to the next tag. */
struct element {
    std::string_view name, tag, content;
    size_t line;
};

vector read_vector(text_reader &in) { return {in.read_number(), in.read_number(), in.read_number()}; }

std::string text_of(const vector &v) { return to_text(v.x) + ' ' + to_text(v.y) + ' ' + to_text(v.z) + ' '; }

/* COLLADA takes its skew from RenderMan's RiSkew: points shift along the second axis, in proportion to their
 * distance from it, so that the first axis turns towards it by the angle. */
std::string skew_as_matrix(const element &e)
{
    text_reader in{e.content, e.line};
    const double angle = in.read_number() * AI_MATH_PI / 180;
    const vector turned = read_vector(in), shift = read_vector(in).Normalize();
    vector across = turned - shift * (turned * shift);
    const double old_angle = std::atan2(turned * shift, across.Length());
    if (!(shift.Length() > 0 && across.Length() > 0 && std::abs(old_angle + angle) < AI_MATH_PI / 2))
        refuse(VRC_ERROR_FORMAT, e.line, "the angle and the axes of <skew> give no transform");
    across *= (std::tan(old_angle + angle) - std::tan(old_angle)) / across.Length();
    return "<matrix>" + text_of(vector(1, 0, 0) + across * shift.x) + "0 " +
           text_of(vector(0, 1, 0) + across * shift.y) + "0 " + text_of(vector(0, 0, 1) + across * shift.z) +
           "0 0 0 0 1</matrix>";
}

/* The tag and its content. An axis of zero means no rotation. */
std::string normalized_rotation(const element &e)
{
    text_reader in{e.content, e.line};
    vector axis = read_vector(in);
    const double angle = in.read_number(), length = axis.Length();
    if (std::abs(length - 1) < 1e-5 || angle == 0) return std::string(e.tag).append(e.content);
    return std::string(e.tag) + (length > 0 ? text_of(axis / length) + to_text(angle) : "0 0 1 0");
}

std::string up_axis_of(const element &e)
{
    const std::string value = lower_case(trim(e.content));
    if (value.empty() || value == "y_up") return "Y_UP";
    if (value == "x_up") return "X_UP";
    if (value == "z_up") return "Z_UP";
    refuse(VRC_ERROR_FORMAT, e.line, quote(trim(e.content)) + " is not an up axis");
}

double meters_of(const element &e)
{
    for (size_t at = 0; (at = e.tag.find("meter", at + 1)) != e.tag.npos;) {
        const std::string_view rest = trim(e.tag.substr(at + 5));
        if (!starts_with(rest, "=")) continue;
        const std::string_view value = trim(rest.substr(1)).substr(1);
        const double meters = to_number(trim(value.substr(0, value.find_first_of("\"'")))).value_or(0);
        if (!(meters > 0)) refuse(VRC_ERROR_FORMAT, e.line, "<unit> has no positive length");
        return meters;
    }
    return 1;
}

struct collada_rewriter {
    std::string out;
    std::vector<std::string_view> parents;
    std::string up_axis = "Y_UP";
    double meters = 1;
    bool has_unit = false;

    bool is_in(std::string_view name) const { return !parents.empty() && parents.back() == name; }

    void require_same_space(bool is_same, const element &e) const
    {
        static const std::set<std::string_view> spatial = {
            "node",          "geometry",           "visual_scene",
            "library_nodes", "library_geometries", "library_visual_scenes"};
        const std::string_view owner = parents[parents.size() - 2];
        if (!is_same && spatial.count(owner))
            refuse(VRC_ERROR_UNSUPPORTED, e.line,
                   "a <" + std::string(owner) + "> has another <" + std::string(e.name) + "> than the file");
    }

    std::string rewrite(const element &e)
    {
        const bool is_in_asset = is_in("asset") && parents.size() >= 2, is_top_level = parents.size() == 2;
        if (is_in_asset && e.name == "up_axis" && !e.content.empty()) {
            if (is_top_level) up_axis = up_axis_of(e);
            require_same_space(up_axis_of(e) == up_axis, e);
            return std::string(e.tag) + up_axis_of(e);
        }
        if (is_in_asset && e.name == "unit") {
            if (is_top_level) meters = meters_of(e);
            has_unit = true;
            require_same_space(std::abs(meters_of(e) / meters - 1) < 1e-6, e);
        }
        if (is_in("node") && e.name == "rotate") return normalized_rotation(e);
        return std::string(e.tag).append(e.content);
    }
};

/* The size of the tag, comment or other markup at the start of a text. */
size_t markup_size(std::string_view text)
{
    const std::string_view end = starts_with(text, "<!--")        ? "-->"
                                 : starts_with(text, "<![CDATA[") ? "]]>"
                                                                  : "";
    if (!end.empty()) return std::min(text.find(end), text.size() - end.size()) + end.size();
    for (size_t at = 0; at < text.size(); at++) {
        if (text[at] == '>') return at + 1;
        if (text[at] == '"' || text[at] == '\'') at = std::min(text.find(text[at], at + 1), text.size());
    }
    return text.size();
}

/* Assimp reads an element's text only up to a comment. The comment's line ends stay, for the line numbers. */
std::string without_comments(std::string_view text)
{
    std::string out;
    while (!text.empty()) {
        const std::string_view part =
            text.substr(0, text.front() == '<' ? markup_size(text) : text.find('<'));
        if (starts_with(part, "<!--"))
            out.append(static_cast<size_t>(std::count(part.begin(), part.end(), '\n')), '\n');
        else
            out += part;
        text.remove_prefix(part.size());
    }
    return out;
}
} // namespace

rewritten_file rewrite_collada(const std::string &bytes)
{
    const std::string text = without_comments(bytes);
    collada_rewriter r;
    std::string_view rest = text;
    rest.remove_prefix(std::min(rest.find('<'), rest.size()));
    for (size_t line = 1 + static_cast<size_t>(std::count(text.data(), rest.data(), '\n')); !rest.empty();) {
        const size_t tag_size = markup_size(rest);
        const std::string_view whole = rest.substr(0, rest.find('<', tag_size)),
                               tag = whole.substr(0, tag_size);
        const element e{tag.substr(1, tag.find_first_of(" \t\r\n/>", 2) - 1), tag, whole.substr(tag_size),
                        line};
        if (starts_with(tag, "</")) {
            if (!r.parents.empty()) r.parents.pop_back();
            if (e.name != "/skew" || !r.is_in("node")) r.out += whole;
        } else if (starts_with(tag, "<!") || starts_with(tag, "<?")) {
            r.out += whole;
        } else {
            r.out += e.name == "skew" && r.is_in("node") ? skew_as_matrix(e) : r.rewrite(e);
            if (!ends_with(tag, "/>")) r.parents.push_back(e.name);
        }
        line += static_cast<size_t>(std::count(whole.begin(), whole.end(), '\n'));
        rest.remove_prefix(whole.size());
    }
    return {std::move(r.out), {}, r.has_unit ? 1.0 : 0.0};
}
