#include "bouton/text/wrapping.hpp"

#include "bouton/base/unicode.hpp"

namespace bouton {

namespace {

constexpr std::size_t line_width = 88;

/// The length of the first line, in bytes. It is too long if there is no earlier place for a break.
std::size_t first_line(std::string_view text, std::size_t room, bool has_formulas) {
    std::size_t best = 0;
    std::size_t width = 0;
    bool is_in_formula = false;
    char32_t last = 0;
    for (std::size_t at = 0; at < text.size() && text[at] != '\n';) {
        const Utf8Char next = first_utf8(text.substr(at));
        const bool follows_chinese = display_width(last) == 2 && last != U'（' && last != U'“';
        if (!is_in_formula && (next.code == ' ' || (follows_chinese && is_han(next.code)))) {
            best = at;
        }
        width += display_width(next.code);
        if (width > room && best > 0) {
            return best;
        }
        is_in_formula = is_in_formula != (has_formulas && next.code == '`');
        last = next.code;
        at += next.size;
    }
    return std::min(text.find('\n'), text.size());
}

}  // namespace

std::string wrapped(std::string_view text, std::string_view indent, bool has_formulas) {
    const std::string later =
        std::string(indent) + (has_formulas && text.starts_with("- ") ? "  " : "");
    std::string lines;
    while (true) {
        const std::size_t end = first_line(text, line_width - indent.size(), has_formulas);
        lines.append(end == 0 ? "" : indent).append(text.substr(0, end)) += '\n';
        if (end == text.size()) {
            return lines;
        }
        text.remove_prefix(end + (text[end] == ' ' || text[end] == '\n' ? 1 : 0));
        indent = later;
    }
}

}  // namespace bouton
