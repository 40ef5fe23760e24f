// The characters of an expression. The books' symbols become their ASCII forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bouton/values/calculator/term.hpp"

namespace bouton::calculator {

class Scanner {
public:
    /// What stands for one quarter. A half and three quarters follow it.
    static constexpr char quarter = '\1';

    /// The line must outlive it.
    explicit Scanner(std::string_view line);

    std::size_t place() const { return place_; }
    void go_to(std::size_t place) { place_ = place; }
    /// In the line, in bytes.
    std::size_t offset_of(std::size_t place) const { return offsets_[place]; }
    std::string_view original(std::size_t from, std::size_t to) const {
        return line_.substr(offsets_[from], offsets_[to] - offsets_[from]);
    }

    /// The same in ASCII.
    std::string_view plain(std::size_t from, std::size_t to) const {
        return std::string_view(text_).substr(from, to - from);
    }

    /// These three do not skip spaces. The end, or a comment, is '\0'.
    char peek(std::size_t ahead = 0) const {
        return place_ + ahead < text_.size() ? text_[place_ + ahead] : '\0';
    }
    bool take(std::string_view piece);
    std::string_view take_while(bool (*test)(char));

    char next();
    bool accept(std::string_view piece) { return next() != '\0' && take(piece); }
    void expect(std::string_view piece, std::string_view why = "");
    /// Throws Fault, at the next character.
    [[noreturn]] void fail(std::string_view expected);

private:
    std::string_view line_;
    std::string text_;
    std::vector<std::size_t> offsets_;
    std::size_t place_ = 0;
};

bool is_name_start(char letter);
bool is_name_part(char letter);

}  // namespace bouton::calculator
