// The characters of an expression, in which symbols such as ↑ and ± have their ASCII forms.
// A place is an index into that ASCII text, and an offset counts the bytes of the line as typed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bouton/values/calculator/term.hpp"

namespace bouton::calculator {

class Scanner {
public:
    /// The character that stands for ¼. The next two stand for ½ and ¾.
    static constexpr char quarter = '\1';

    /// The line must outlive it.
    explicit Scanner(std::string_view line);

    std::size_t place() const { return place_; }
    void go_to(std::size_t place) { place_ = place; }
    void skip(std::size_t count = 1) { place_ += count; }
    std::size_t offset_of(std::size_t place) const { return offsets_[place]; }
    std::string_view original(std::size_t from, std::size_t to) const {
        return line_.substr(offsets_[from], offsets_[to] - offsets_[from]);
    }
    /// The same, without the spaces at either end.
    std::string_view trimmed(std::size_t from, std::size_t to) const;
    std::string_view plain(std::size_t from, std::size_t to) const {
        return std::string_view(text_).substr(from, to - from);
    }

    /// These four do not skip spaces. The end, or a comment, is '\0'.
    char peek(std::size_t ahead = 0) const {
        return place_ + ahead < text_.size() ? text_[place_ + ahead] : '\0';
    }
    bool take(std::string_view piece);
    template <class Test>
    std::string_view take_while(Test test) {
        const std::size_t first = place_;
        while (peek() != '\0' && test(peek())) {
            ++place_;
        }
        return plain(first, place_);
    }
    std::string_view take_name();

    /// Skips spaces, and peeks.
    char next();
    bool accept(std::string_view piece) { return next() != '\0' && take(piece); }
    void expect(std::string_view piece, std::string_view why = "");
    /// Both throw Fault, the first at the next character.
    [[noreturn]] void fail(std::string_view expected);
    [[noreturn]] void refuse(std::size_t place, std::string cause) const;

private:
    std::string_view line_;
    std::string text_;
    std::vector<std::uint32_t> offsets_;
    std::size_t place_ = 0;
};

bool is_name_start(char letter);
bool is_name_part(char letter);

}  // namespace bouton::calculator
