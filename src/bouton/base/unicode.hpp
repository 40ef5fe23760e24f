// UTF-8, and the characters that text picks up on its way through a web page or an editor.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bouton {

struct Utf8Char {
    char32_t code;     ///< The byte itself if the character is not valid.
    std::size_t size;  ///< In bytes; 1 if it is not valid.
    bool valid;
};

/// Requires a text that is not empty.
Utf8Char first_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code);

std::string to_utf8(std::u32string_view text);
/// A byte that is not valid UTF-8 is read as Latin-1.
std::u32string from_utf8(std::string_view text);

/// An ASCII digit, as a byte or as a code point.
constexpr bool is_digit(auto c) { return c >= '0' && c <= '9'; }

/// A character that shows as a gap within a line: tab, no-break space, ideographic space...
bool is_blank(char32_t code);

/// A character that shows as nothing: zero-width space, direction marks, byte-order mark...
bool is_invisible(char32_t code);

/// A Chinese character, and not a sign.
constexpr bool is_han(char32_t code) { return code >= 0x3400 && code <= 0x9fff; }

/// The columns that a terminal gives it.
std::size_t display_width(char32_t code);
std::size_t display_width(std::string_view text);

/// Whether Chinese would meet Latin letters or digits, if the two were joined.
bool needs_gap(std::string_view before, std::string_view after);

/// The ASCII character that this one stands in for (full-width forms, curly quotes, the minus
/// sign), or 0.
char ascii_twin(char32_t code);

/// That twin, or else the character itself.
inline char32_t as_ascii(char32_t code) {
    const char twin = ascii_twin(code);
    return twin != 0 ? static_cast<char32_t>(twin) : code;
}

}  // namespace bouton
