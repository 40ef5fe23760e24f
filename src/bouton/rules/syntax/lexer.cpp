#include "bouton/rules/syntax/lexer.hpp"

#include <algorithm>
#include <bit>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/decimal.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::rules {

namespace {

using Kind = Token::Kind;

constexpr std::size_t deepest_nesting = 100;

constexpr std::string_view keywords =
    " False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield ";

// Longest first.
constexpr std::string_view symbols =
    " **= //= <<= >>= ... ** // << >> <= >= == != += -= *= /= %= &= |= ^= := -> && || "
    "+ - * / % & | ^ ~ < > = ( ) [ ] { } , : ; . @ ! ";

/// The list has a space on both sides of each word.
bool is_among(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word, 1); at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) {
            return word.find(' ') == std::string_view::npos;
        }
    }
    return false;
}

bool is_name_character(char32_t c) {
    if (c < 0x80) {
        return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }
    const bool punctuation = c < 0xc0 || c == 0xf7 || (c >= 0x2000 && c < 0x3040) || c == 0xfffd;
    return !punctuation && !is_blank(c) && !is_invisible(c) && ascii_twin(c) == 0;
}

class Lexer {
public:
    Lexer(const Source& source, Budget* budget, Place begin, std::size_t end, bool is_part)
        : source_(source),
          text_(source.text().substr(0, end)),
          at_(begin.offset),
          line_(begin.line),
          is_part_(is_part),
          budget_(budget),
          tokens_(budget != nullptr ? budget : std::pmr::get_default_resource()) {}

    Tokens run() {
        bool line_start = !is_part_;
        while (at_ < text_.size()) {
            if (line_start) {
                line_start = !indentation();
                continue;
            }
            const Utf8Char next = first_utf8(rest());
            if (is_blank(next.code) || is_invisible(next.code)) {
                at_ += next.size;
            } else if (next.code == '#') {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (next.code == '\n') {
                line_start = brackets_.empty() && !is_part_;
                if (line_start) {
                    add(Kind::newline, here());
                }
                next_line();
            } else if (next.code == '\\') {
                continuation();
            } else {
                token(next.code);
            }
        }
        if (!brackets_.empty()) {
            source_.fail(brackets_.back().place,
                         tr("this '{}' is never closed.", brackets_.back().text));
        }
        if (!line_start && !is_part_) {
            add(Kind::newline, last_place());
        }
        for (; levels_.size() > 1; levels_.pop_back()) {
            add(Kind::dedent, last_place());
        }
        add(Kind::end, is_part_ ? here() : last_place());
        return std::move(tokens_);
    }

private:
    /// A depth of indentation, measured with tabs of 8 and of 1. Python wants both to agree.
    struct Level {
        std::size_t wide = 0;
        std::size_t narrow = 0;
    };

    std::string_view rest() const { return text_.substr(at_); }
    Place here() const { return {.line = line_, .offset = static_cast<std::uint32_t>(at_)}; }
    Place last_place() const { return tokens_.empty() ? Place() : tokens_.back().place; }

    void next_line() {
        ++at_;
        line_ += line_ == 0 ? 0 : 1;
    }

    Token& add(Kind kind, Place place, std::string text = {}) {
        if (budget_ != nullptr) {
            budget_->tick();
        }
        tokens_.push_back({.kind = kind, .place = place, .text = std::move(text)});
        return tokens_.back();
    }

    void continuation() {
        const std::size_t end = text_.find_first_not_of(" \t", at_ + 1);
        if (end == std::string_view::npos || text_[end] != '\n') {
            source_.fail(here(), tr("a backslash outside a string has to end its line."));
        }
        at_ = end;
        next_line();
    }

    /// Returns false for a line without code, which it skips.
    bool indentation() {
        Level level;
        for (Utf8Char c = first_utf8(rest()); is_blank(c.code) || is_invisible(c.code);
             c = first_utf8(rest())) {
            const std::size_t width = is_invisible(c.code) || c.code == '\f'
                                          ? 0
                                          : 1 + static_cast<std::size_t>(c.code == 0x3000);
            level = {.wide = c.code == '\t' ? level.wide / 8 * 8 + 8 : level.wide + width,
                     .narrow = level.narrow + width};
            at_ += c.size;
        }
        if (text_[at_] == '#' || text_[at_] == '\n') {
            at_ = text_.find('\n', at_);
            next_line();
            return false;
        }
        const bool deeper = level.wide > levels_.back().wide;
        const bool clearly_deeper = level.narrow > levels_.back().narrow;
        for (; level.wide < levels_.back().wide; levels_.pop_back()) {
            add(Kind::dedent, here());
        }
        if (deeper ? !clearly_deeper
                   : level.wide == levels_.back().wide && level.narrow != levels_.back().narrow) {
            source_.fail(
                here(),
                tr("tabs and spaces are mixed here, so the depth is unclear. Indent with one "
                   "or the other."));
        }
        if (deeper) {
            levels_.push_back(level);
            add(Kind::indent, here());
        } else if (level.wide != levels_.back().wide) {
            source_.fail(here(), tr("this indentation matches no outer line's."));
        }
        if (levels_.size() > deepest_nesting) {
            source_.fail(here(), tr("blocks may be at most {} deep.", deepest_nesting));
        }
        return true;
    }

    void token(char32_t first) {
        if (is_digit(first) ||
            (first == '.' && rest().size() > 1 && is_digit(static_cast<char32_t>(rest()[1])))) {
            number();
        } else if (is_name_character(first)) {
            word();
        } else if (first == '\'' || first == '"') {
            string(here(), "");
        } else {
            symbol(first);
        }
    }

    std::string_view take_word(bool with_points) {
        const std::size_t begin = at_;
        while (at_ < text_.size() &&
               (is_name_character(first_utf8(rest()).code) || (with_points && text_[at_] == '.'))) {
            at_ += first_utf8(rest()).size;
        }
        return text_.substr(begin, at_ - begin);
    }

    void number() {
        const Place place = here();
        std::string_view written = take_word(true);
        if ((written.ends_with('e') || written.ends_with('E')) &&
            (rest().starts_with('+') || rest().starts_with('-')) &&
            parse_real(std::string(written) + "0")) {
            ++at_;
            take_word(false);
            written = text_.substr(place.offset, at_ - place.offset);
        }
        // Python lets a keyword follow a number directly, as in `1if x else 2`.
        for (const std::string_view keyword : {"if", "else", "for", "and", "or", "in"}) {
            if (written.ends_with(keyword) && !parse_python_integer(written)) {
                written.remove_suffix(keyword.size());
                at_ -= keyword.size();
            }
        }
        if (const std::optional<Integer> value = parse_python_integer(written)) {
            add(Kind::integer, place).number = *value;
        } else if (const std::optional<double> real = parse_real(written);
                   real && written.find_first_of(".eE") != std::string_view::npos) {
            add(Kind::real, place).number = std::bit_cast<std::int64_t>(*real);
        } else if (written.find_first_of("jJ") + 1 == written.size() ||
                   written.find('.') != std::string_view::npos) {
            add(Kind::refused, place, tr("{} is neither an integer nor a float.", quote(written)));
        } else {
            source_.fail(place, tr("{} is not a number.{}", quote(written),
                                   written[0] == '0' ? tr(" Drop the leading zero.")
                                                     : tr(" Is a '*' missing?")));
        }
    }

    void word() {
        const Place place = here();
        const std::string written(take_word(false));
        const std::string prefix = folded(written);
        if ((rest().starts_with('\'') || rest().starts_with('"')) && prefix.size() <= 2 &&
            prefix.find_first_not_of("rfbu") == std::string::npos) {
            string(place, prefix);
        } else {
            const bool is_keyword = is_among(keywords, written);
            add(is_keyword ? Kind::symbol : Kind::name, place, written);
        }
    }

    void string(Place place, std::string_view prefix) {
        const bool triple = rest().starts_with(std::string(3, text_[at_]));
        const std::string mark(triple ? 3 : 1, text_[at_]);
        at_ += mark.size();
        const Place inside = here();
        for (bool escaped = false; escaped || !rest().starts_with(mark);) {
            if (at_ == text_.size() || (text_[at_] == '\n' && !triple && !escaped)) {
                source_.fail(place, tr("this string is never closed."));
            }
            escaped = !escaped && text_[at_] == '\\';
            if (text_[at_] == '\n') {
                next_line();
            } else {
                ++at_;
            }
        }
        std::string_view written = text_.substr(inside.offset, at_ - inside.offset);
        at_ += mark.size();
        const auto has = [&](char letter) { return prefix.find(letter) != std::string_view::npos; };
        if (has('b')) {
            add(Kind::refused, place, tr("rule files have no bytes. Use a string or a tuple."));
            return;
        }
        Token& token = add(has('f') ? Kind::pattern : Kind::text, place);
        token.inside = inside;
        token.raw = has('r');
        while (!written.empty()) {
            const char c = written[0];
            written.remove_prefix(1);
            if (c != '\\' || token.raw || has('f')) {
                token.text += c;
            } else if (!take_escape(written, token.text)) {
                source_.fail(place,
                             tr("this string has a malformed escape. Write \\\\ for a backslash."));
            }
        }
    }

    void symbol(char32_t first) {
        for (std::size_t length = std::min<std::size_t>(3, rest().size()); length > 0; --length) {
            const std::string written(rest().substr(0, length));
            if (is_among(symbols, written)) {
                match_bracket(add(Kind::symbol, here(), written));
                at_ += length;
                return;
            }
        }
        const std::string written = quote(to_utf8({&first, 1}));
        if (const char twin = ascii_twin(first); twin != 0) {
            source_.fail(here(), tr("{} is a {} character. Write the ASCII {} instead.", written,
                                    first > 0x3000 ? tr("full-width") : tr("typographic"),
                                    quote({&twin, 1})));
        }
        source_.fail(here(), tr("{} (U+{:04X}) has no meaning in Python.", written,
                                static_cast<unsigned>(first)));
    }

    void match_bracket(const Token& token) {
        constexpr std::string_view brackets = "([{)]}";
        const std::size_t index = brackets.find(token.text);
        if (index < 3) {
            brackets_.push_back(token);
            if (brackets_.size() > deepest_nesting) {
                source_.fail(token.place, tr("brackets may be at most {} deep.", deepest_nesting));
            }
        } else if (index != std::string_view::npos) {
            if (brackets_.empty()) {
                source_.fail(token.place, tr("this '{}' closes nothing.", token.text));
            }
            if (brackets_.back().text[0] != brackets[index - 3]) {
                source_.fail(token.place,
                             tr("this '{}' does not match the '{}' on line {}.", token.text,
                                brackets_.back().text, brackets_.back().place.line));
            }
            brackets_.pop_back();
        }
    }

    const Source& source_;
    std::string_view text_;
    std::size_t at_;
    std::uint32_t line_;
    bool is_part_;
    std::vector<Level> levels_{Level()};
    std::vector<Token> brackets_;
    Budget* budget_;
    Tokens tokens_;
};

}  // namespace

Tokens tokenize(const Source& source, Budget* budget, bool hidden) {
    return Lexer(source, budget, {.line = hidden ? 0U : 1U}, source.text().size(), false).run();
}

Tokens tokenize_part(const Source& source, Budget* budget, Place begin, std::size_t length) {
    return Lexer(source, budget, begin, begin.offset + length, true).run();
}

}  // namespace bouton::rules
