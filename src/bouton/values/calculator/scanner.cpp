#include "bouton/values/calculator/scanner.hpp"

#include <fmt/core.h>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::calculator {

namespace {

std::string ascii_of(char32_t code) {
    switch (code) {
        case U'↑': return "^";
        case U'↓': return "v";
        case U'⇑': return "^^";
        case U'⇓': return "vv";
        case U'∗':
        case U'⋆': return "*";
        case U'×': return " * ";
        case U'±': return "+-";
        case U'–': return "-";
        case U'‖':
        case U'∥': return "||";
        case U'≤': return "<=";
        case U'≥': return ">=";
        case U'≠': return "!=";
        case U'⧏': return "<|";
        case U'⧐': return "|>";
        case U'¼':
        case U'½':
        case U'¾': return {static_cast<char>(Scanner::quarter + (code - U'¼'))};
        default: break;
    }
    if (is_invisible(code)) {
        return "";
    }
    if (is_blank(code) || code == ' ') {
        return " ";
    }
    const char twin = code > ' ' && code < 0x7f ? static_cast<char>(code) : ascii_twin(code);
    return {twin != 0 ? twin : '?'};
}

}  // namespace

Scanner::Scanner(std::string_view line) : line_(line) {
    std::uint32_t offset = 0;
    for (char quote_mark = 0; offset < line.size();) {
        const Utf8Char one = first_utf8(line.substr(offset));
        const std::string ascii = ascii_of(one.code);
        // The // of Python's 7//2 starts no comment, so that it is refused and not read as 7.
        const std::string_view rest = line.substr(offset);
        const bool is_comment = rest.starts_with("//") && (text_.empty() || text_.back() == ' ' ||
                                                           rest.size() == 2 || !is_digit(rest[2]));
        if (quote_mark == 0 && (ascii == "#" || is_comment)) {
            break;
        }
        // The quotes of '{0|1}' do not make a text.
        const bool is_at_brace =
            text_.ends_with('}') || line.substr(offset + one.size).starts_with('{');
        if (quote_mark != 0) {
            quote_mark = ascii[0] == quote_mark ? '\0' : quote_mark;
        } else if (ascii == "\"" || (ascii == "'" && !is_at_brace)) {
            quote_mark = ascii[0];
        }
        text_ += ascii;
        offsets_.resize(text_.size(), offset);
        offset += static_cast<std::uint32_t>(one.size);
    }
    offsets_.push_back(offset);
}

bool Scanner::take(std::string_view piece) {
    const bool is_there = std::string_view(text_).substr(place_).starts_with(piece);
    place_ += is_there ? piece.size() : 0;
    return is_there;
}

std::string_view Scanner::trimmed(std::size_t from, std::size_t to) const {
    std::string_view text = original(from, to);
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view Scanner::take_name() { return is_digit(peek()) ? "" : take_while(is_name_part); }

char Scanner::next() {
    take_while([](char letter) { return letter == ' '; });
    return peek();
}

void Scanner::expect(std::string_view piece, std::string_view why) {
    if (!accept(piece)) {
        fail(fmt::format("'{}'{}", piece, why));
    }
}

void Scanner::fail(std::string_view expected) {
    const std::string found = next() == '\0' ? "the end" : quote(original(place_, text_.size()));
    refuse(place_, fmt::format("expected {}, found {}.", expected, found));
}

void Scanner::refuse(std::size_t place, std::string cause) const {
    throw Fault{std::move(cause), offsets_[place]};
}

bool is_name_start(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}
bool is_name_part(char letter) { return is_name_start(letter) || is_digit(letter); }

}  // namespace bouton::calculator
