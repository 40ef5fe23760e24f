#include "bouton/base/unicode.hpp"

#include <array>
#include <bit>

#include <algorithm>

namespace bouton {

Utf8Char first_utf8(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    const Utf8Char single{.code = lead, .size = 1, .valid = size == 0};
    if (size < 2 || size > 4 || size > text.size()) {
        return single;
    }
    char32_t code = lead & (0x7fU >> size);
    for (const char c : text.substr(1, size - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte & 0xc0) != 0x80) {
            return single;
        }
        code = code << 6 | (byte & 0x3fU);
    }
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    if (code < least[size] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        return single;
    }
    return {.code = code, .size = size, .valid = true};
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>(0xff80U >> tail | code >> 6 * tail);
    for (int i = tail - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
    }
}

std::string to_utf8(std::u32string_view text) {
    std::string bytes;
    for (const char32_t code : text) {
        append_utf8(bytes, code);
    }
    return bytes;
}

std::u32string from_utf8(std::string_view text) {
    std::u32string codes;
    while (!text.empty()) {
        const Utf8Char next = first_utf8(text);
        codes += next.code;
        text.remove_prefix(next.size);
    }
    return codes;
}

bool is_blank(char32_t code) {
    return code == ' ' || code == '\t' || code == '\v' || code == '\f' || code == 0xa0 ||
           code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
           code == 0x205f || code == 0x3000;
}

bool is_invisible(char32_t code) {
    return (code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2060 && code <= 0x2069) || code == 0xfeff;
}

std::size_t display_width(char32_t code) {
    const auto is_in = [&](char32_t least, char32_t most) { return code >= least && code <= most; };
    const bool is_wide = is_in(0x1100, 0x115f) || is_in(0x2e80, 0xa4cf) || is_in(0xac00, 0xd7a3) ||
                         is_in(0xf900, 0xfaff) || is_in(0xfe30, 0xfe6f) || is_in(0xff00, 0xff60) ||
                         is_in(0x1f300, 0x1faff) || is_in(0x20000, 0x3fffd);
    return is_wide ? 2 : is_invisible(code) || is_in(0x300, 0x36f) ? 0 : 1;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Utf8Char next = first_utf8(text);
        width += next.size == 1 ? 1 : display_width(next.code);
        text.remove_prefix(next.size);
    }
    return width;
}

bool needs_gap(std::string_view before, std::string_view after) {
    if (before.empty() || after.empty()) {
        return false;
    }
    const char32_t last =
        from_utf8(before.substr(before.size() - std::min<std::size_t>(before.size(), 3))).back();
    const char32_t next = first_utf8(after).code;
    const auto is_latin = [](char32_t code, std::u32string_view but) {
        return code > ' ' && code < 0x7f && but.find(code) == std::u32string_view::npos;
    };
    // A point may be a board's first cell.
    const bool is_stop = after == "." || after.starts_with(". ") || after.starts_with(".\n");
    return (is_han(last) && !is_stop && is_latin(next, U",:;)")) ||
           (is_latin(last, U"(") && is_han(next));
}

char ascii_twin(char32_t code) {
    if (code >= 0xff01 && code <= 0xff5e) {
        return static_cast<char>(code - 0xff01 + '!');
    }
    switch (code) {
        case U'\u2018':
        case U'\u2019': return '\'';
        case U'\u201c':
        case U'\u201d': return '"';
        case U'\u2013':
        case U'\u2014':
        case U'\u2212': return '-';
        case U'\u00d7': return '*';
        case U'\u3001': return ',';
        case U'\u3002': return '.';
        case U'\u3010': return '[';
        case U'\u3011': return ']';
        default: return 0;
    }
}

}  // namespace bouton
