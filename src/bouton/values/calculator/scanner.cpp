#include "bouton/values/calculator/scanner.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::calculator {

namespace {

std::string ascii_of(char32_t code) {
    constexpr std::u32string_view symbols = U"↑↓⇑⇓∗⋆×±–‖∥≤≥≠⧏⧐¼½¾";
    constexpr std::array forms{"^",  "v",  "^^", "vv", "*",  "*",  " * ", "+-", "-", "||",
                               "||", "<=", ">=", "!=", "<|", "|>", "\1",  "\2", "\3"};
    if (code >= ' ' && code < 0x7f) {
        return {static_cast<char>(code)};
    }
    if (const std::size_t index = symbols.find(code); index < symbols.size()) {
        return forms[index];
    }
    const char twin = is_blank(code) ? ' ' : ascii_twin(code);
    return is_invisible(code) ? "" : std::string{twin != 0 ? twin : '?'};
}

}  // namespace

Scanner::Scanner(std::string_view line) : line_(line) {
    offsets_.reserve(line.size() + 1);
    std::uint32_t offset = 0;
    int brackets = 0;  // of a misere game such as *[2#], where # starts no comment
    for (char quote_mark = 0; offset < line.size();) {
        const std::string_view rest = line.substr(offset);
        const Utf8Char one = first_utf8(rest);
        const std::string ascii = ascii_of(one.code);
        // The // of Python's 7//2 starts no comment, so that it is refused and not read as 7.
        const bool is_comment =
            one.code == '/' && rest.starts_with("//") &&
            (text_.empty() || text_.back() == ' ' || rest.size() == 2 || !is_digit(rest[2]));
        if (quote_mark == 0 && ((ascii[0] == '#' && brackets == 0) || is_comment)) {
            break;
        }
        if (quote_mark == 0 && (brackets > 0 || text_.ends_with('*'))) {
            brackets =
                std::max(0, brackets + (ascii[0] == '[' ? 1 : 0) - (ascii[0] == ']' ? 1 : 0));
        }
        // The quotes of '{0|1}' do not make a text.
        const bool is_at_brace = text_.ends_with('}') || rest.substr(one.size).starts_with('{');
        if (quote_mark != 0) {
            quote_mark = ascii[0] == quote_mark ? '\0' : quote_mark;
        } else if (ascii[0] == '"' || (ascii[0] == '\'' && !is_at_brace)) {
            quote_mark = ascii[0];
        }
        for (const char letter : ascii) {
            text_ += letter;
            offsets_.push_back(offset);
        }
        offset += static_cast<std::uint32_t>(one.size);
    }
    offsets_.push_back(offset);
}

void Scanner::expect(std::string_view piece, std::string_view why) {
    if (!accept(piece)) {
        fail(fmt::format("'{}'{}", piece, why));
    }
}

void Scanner::fail(std::string_view expected) {
    const std::string_view rest = original(skip_spaces(), static_cast<Place>(text_.size()));
    refuse(place_,
           tr("expected {}, found {}.", expected, peek() == '\0' ? tr("the end") : quote(rest)));
}

}  // namespace bouton::calculator
