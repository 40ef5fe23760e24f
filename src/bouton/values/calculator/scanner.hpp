// The characters of an expression, in which symbols such as ↑ and ± have their ASCII forms.
#pragma once

#include <cctype>

#include "bouton/base/unicode.hpp"
#include "bouton/values/calculator/term.hpp"

namespace bouton::calculator {

/// An index into the ASCII text. An offset, in contrast, counts the bytes of the line as typed.
using Place = std::uint32_t;

/// The ASCII forms of ¼, ½ and ¾.
constexpr std::string_view quarter_signs = "\1\2\3";

inline bool is_name_start(char letter) { return std::isalpha(letter) != 0 || letter == '_'; }
inline bool is_name_part(char letter) { return is_name_start(letter) || is_digit(letter); }

class Scanner {
public:
    /// The line must outlive it.
    explicit Scanner(std::string_view line);

    std::size_t offset_of(Place place) const { return offsets_[place]; }
    std::string_view plain(Place from, Place to) const { return {&text_[from], to - from}; }
    std::string_view original(Place from, Place to) const {
        return line_.substr(offsets_[from], offsets_[to] - offsets_[from]);
    }

    Place place() const { return place_; }
    void go_to(Place place) { place_ = place; }
    void skip(std::size_t count = 1) { place_ += static_cast<Place>(count); }
    /// The end, or a comment, is '\0'.
    char peek(Place ahead = 0) const {
        return place_ + ahead < text_.size() ? text_[place_ + ahead] : '\0';
    }
    bool take(std::string_view piece) {
        const bool is_there =
            peek() == piece[0] &&
            (piece.size() == 1 || text_.compare(place_, piece.size(), piece) == 0);
        skip(is_there ? piece.size() : 0);
        return is_there;
    }
    std::string_view take_while(auto test) {
        const Place first = place_;
        while (peek() != '\0' && test(peek())) {
            ++place_;
        }
        return plain(first, place_);
    }
    std::string_view take_name() { return is_digit(peek()) ? "" : take_while(is_name_part); }

    /// These first skip spaces, which the ones above do not.
    Place skip_spaces() {
        while (text_[place_] == ' ') {
            ++place_;
        }
        return place_;
    }
    char next() { return text_[skip_spaces()]; }
    bool accept(std::string_view piece) { return next() != '\0' && take(piece); }
    void expect(std::string_view piece, std::string_view why = "");
    /// Both throw Fault, the first at the next character.
    [[noreturn]] void fail(std::string_view expected);
    [[noreturn]] void refuse(Place place, std::string cause) const {
        throw Fault{std::move(cause), offsets_[place]};
    }

private:
    std::string_view line_;
    std::string text_;
    std::vector<std::uint32_t> offsets_;
    Place place_ = 0;
};

}  // namespace bouton::calculator
