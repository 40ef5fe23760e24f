#include "bouton/text/literal.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/text/number_reader.hpp"

namespace bouton {

namespace {

using Kind = Literal::Kind;

constexpr int deepest_nesting = 100;

class LiteralParser : NumberReader {
public:
    using NumberReader::NumberReader;

    // whole: value ((',' | ' ') value)* ','?
    Literal whole() {
        std::vector<Literal> items{value(0)};
        bool comma = false;
        while (true) {
            const bool spaced = skip_blanks();
            const bool separated = accept(',');
            comma = comma || separated;
            skip_blanks();
            if (rest_.empty()) {
                break;
            }
            if (!separated && !spaced) {
                fail(tr("expected a comma or the end"));
            }
            items.push_back(value(0));
        }
        return items.size() == 1 && !comma ? items[0] : Literal::of(Kind::tuple, std::move(items));
    }

private:
    bool accept(char wanted) {
        skip_blanks();
        if (!rest_.empty() && static_cast<unsigned char>(rest_[0]) < 0x80) {
            return rest_[0] == wanted && (rest_.remove_prefix(1), true);
        }
        return NumberReader::accept({&wanted, 1});
    }

    /// A short number that a comma or a bracket ends, as nearly all are in a long list.
    std::optional<std::int64_t> plain_item() {
        skip_blanks();
        std::int64_t number = 0;
        const char* const last = rest_.data() + rest_.size();
        const auto [end, error] = std::from_chars(std::to_address(rest_.begin()), last, number);
        if (error != std::errc() || end == last || (*end != ',' && *end != ']' && *end != ')') ||
            rest_[0] == '-' || (rest_[0] == '0' && end != rest_.data() + 1)) {
            return std::nullopt;
        }
        rest_ = {end, last};
        return number;
    }

    Literal value(int depth) {
        if (depth > deepest_nesting) {
            fail(tr("expected brackets at most {} deep", deepest_nesting));
        }
        if (const std::optional<std::int64_t> plain = plain_item()) {
            return Literal::of(*plain);
        }
        if (sees_number()) {
            return Literal::of(number());
        }
        if (accept('(')) {
            bool comma = false;
            std::vector<Literal> items = sequence(')', depth, comma);
            return items.size() == 1 && !comma ? items[0]
                                               : Literal::of(Kind::tuple, std::move(items));
        }
        if (accept('[')) {
            bool comma = false;
            return Literal::of(Kind::list, sequence(']', depth, comma));
        }
        if (accept('{')) {
            return braces(depth);
        }
        if (rest_.starts_with('\'') || rest_.starts_with('"')) {
            return string();
        }
        return named(depth);
    }

    std::vector<Literal> sequence(char closer, int depth, bool& comma) {
        std::vector<Literal> items;
        while (!accept(closer)) {
            if (!items.empty() && !comma) {
                fail(tr("expected ',' or '{}'", closer));
            }
            items.push_back(value(depth + 1));
            comma = accept(',');
        }
        return items;
    }

    // braces: (value ':' value ',')* '}' | (value ',')+ '}'
    Literal braces(int depth) {
        Literal result = Literal::of(Kind::dict, {});
        for (bool comma = true; !accept('}'); comma = accept(',')) {
            if (!comma) {
                fail(tr("expected ',' or '}'"));
            }
            result.items.push_back(value(depth + 1));
            if (result.kind == Kind::dict && accept(':')) {
                result.items.push_back(value(depth + 1));
            } else if (result.kind == Kind::dict && result.items.size() > 1) {
                fail(tr("expected ':'"));
            } else {
                result.kind = Kind::set;
            }
        }
        return result;
    }

    Literal string() {
        const char mark = rest_[0];
        Literal result{.kind = Kind::text};
        for (rest_.remove_prefix(1); !rest_.starts_with(mark);) {
            if (rest_.empty()) {
                fail(tr("expected the closing quote"));
            }
            const char c = rest_[0];
            rest_.remove_prefix(1);
            if (c != '\\') {
                result.text += c;
            } else if (!take_escape(rest_, result.text)) {
                fail(tr("expected an escape such as \\n or \\x41"));
            }
        }
        rest_.remove_prefix(1);
        return result;
    }

    // named: 'None' | 'True' | 'False' | ('set' | 'frozenset' | 'split') '(' sequence
    Literal named(int depth) {
        const std::string_view start = rest_;
        const std::string_view word = next_word();
        rest_.remove_prefix(word.size());
        if (word == "None") {
            return {};
        }
        if (word == "True" || word == "False") {
            return {.kind = Kind::boolean, .number = word == "True" ? 1 : 0};
        }
        if ((word == "set" || word == "frozenset" || word == "split") && accept('(')) {
            bool comma = false;
            std::vector<Literal> items = sequence(')', depth, comma);
            if (word == "split") {
                return Literal::of(Kind::split, std::move(items));
            }
            const Kind kind = word == "set" ? Kind::set : Kind::frozenset;
            if (items.empty()) {
                return Literal::of(kind, {});
            }
            if (items.size() == 1 && (items[0].is_sequence() || items[0].kind == Kind::set)) {
                return Literal::of(kind, std::move(items[0].items));
            }
        }
        rest_ = start;
        fail(tr("expected a number, a list or another Python literal"));
    }
};

std::string quoted_as_python(std::string_view text) {
    const bool plain = text.find('\'') == std::string_view::npos;
    const char mark = plain || text.find('"') != std::string_view::npos ? '\'' : '"';
    constexpr std::string_view named = "\n\r\t";
    std::string escaped;
    for (const char c : text) {
        if (const auto index = named.find(c); index != std::string_view::npos) {
            escaped += {'\\', "nrt"[index]};
        } else if (c == mark || c == '\\') {
            escaped += {'\\', c};
        } else {
            escaped += c;
        }
    }
    return mark + printable(escaped) + mark;
}

}  // namespace

std::string to_string(const Literal& literal) {
    std::string items;
    for (std::size_t i = 0; i < literal.items.size(); ++i) {
        if (i > 0) {
            items += literal.kind == Kind::dict && i % 2 == 1 ? ": " : ", ";
        }
        items += to_string(literal.items[i]);
    }
    switch (literal.kind) {
        case Kind::none: return "None";
        case Kind::boolean: return literal.number == 0 ? "False" : "True";
        case Kind::integer: return literal.number.to_string();
        case Kind::text: return quoted_as_python(literal.text);
        case Kind::tuple: return "(" + items + (literal.items.size() == 1 ? ",)" : ")");
        case Kind::list: return "[" + items + "]";
        case Kind::set: return items.empty() ? "set()" : "{" + items + "}";
        case Kind::frozenset: return items.empty() ? "frozenset()" : "frozenset({" + items + "})";
        case Kind::dict: return "{" + items + "}";
        case Kind::split: break;
    }
    return "split(" + items + ")";
}

Literal parse_literal(std::string_view text, std::string_view place) {
    return LiteralParser(text, place).whole();
}

std::optional<Integer> parse_python_integer(std::string_view word) {
    if (word.empty() || !is_digit(word[0]) || word.ends_with('_') ||
        word.find("__") != std::string_view::npos) {
        return std::nullopt;
    }
    unsigned base = 10;
    if (word.size() > 1 && word[0] == '0') {
        const std::size_t prefix = std::string_view("bBoOxX").find(word[1]);
        if (prefix != std::string_view::npos) {
            base = std::array{2U, 8U, 16U}[prefix / 2];
            word.remove_prefix(2);
        } else if (word.find_first_not_of("0_") != std::string_view::npos) {
            return std::nullopt;
        }
    }
    std::string digits(word);
    std::erase(digits, '_');
    return Integer::parse(digits, base);
}

bool take_escape(std::string_view& rest, std::string& out) {
    constexpr std::string_view names = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    if (rest.empty() || rest[0] == 'N') {
        return false;
    }
    const std::size_t octal = std::min(rest.substr(0, 3).find_first_not_of("01234567"),
                                       std::min<std::size_t>(rest.size(), 3));
    const std::size_t hexadecimal = std::string_view("xuU").find(rest[0]);
    if (octal > 0 || hexadecimal != std::string_view::npos) {
        const std::size_t length = octal > 0 ? octal : std::size_t{2} << hexadecimal;
        const std::string_view digits = rest.substr(octal > 0 ? 0 : 1, length);
        const auto code = Integer::parse("0" + std::string(digits), octal > 0 ? 8 : 16);
        if (digits.size() != length || !code || *code > 0x10ffff ||
            (*code >= 0xd800 && *code < 0xe000)) {
            return false;
        }
        append_utf8(out, static_cast<char32_t>(code->small()));
        rest.remove_prefix(length + (octal > 0 ? 0 : 1));
    } else if (const std::size_t index = names.find(rest[0]); index != std::string_view::npos) {
        out += meanings[index];
        rest.remove_prefix(1);
    } else if (rest[0] == '\n') {
        rest.remove_prefix(1);
    } else {
        out += '\\';
    }
    return true;
}

}  // namespace bouton
