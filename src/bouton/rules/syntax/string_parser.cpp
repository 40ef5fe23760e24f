// The part of the ExpressionParser that reads strings and f-strings.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/syntax/expression_parser.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::rules {

// strings: (TEXT | PATTERN)+
Node* ExpressionParser::strings() {
    Node* const joined = make(Syntax::joined, peek().place);
    while (peek().kind == Token::Kind::text || peek().kind == Token::Kind::pattern) {
        const Token& token = take();
        if (token.kind == Token::Kind::pattern) {
            pattern(token, 0, token.text.size(), *joined);
        } else if (!joined->kids.empty() && joined->kids.back()->syntax == Syntax::text) {
            joined->kids.back()->name += token.text;
        } else {
            joined->kids.push_back(make_named(Syntax::text, token.place, token.text));
        }
    }
    return joined->kids.size() == 1 && joined->kid(0).syntax == Syntax::text ? joined->kids[0]
                                                                             : measured(joined);
}

// pattern: (CHARACTER | '{{' | '}}' | '{' field)*
void ExpressionParser::pattern(const Token& token, std::size_t begin, std::size_t end,
                               Node& joined) {
    const Nesting nesting(*this);
    std::string plain;
    const auto flush = [&] {
        joined.kids.push_back(make_named(Syntax::text, token.place, std::exchange(plain, {})));
    };
    while (begin < end) {
        const char c = token.text[begin++];
        std::string_view rest = std::string_view(token.text).substr(begin, end - begin);
        if (c == '\\' && !token.raw && take_escape(rest, plain)) {
            begin = end - rest.size();
        } else if (c == '{' && !rest.starts_with('{')) {
            flush();
            begin = field(token, begin, end, joined);
        } else {
            begin += (c == '{' || c == '}') && rest.starts_with(c) ? 1U : 0U;
            plain += c;
        }
    }
    flush();
}

// field: expressions '='? ('!' LETTER)? (':' pattern)? '}'
std::size_t ExpressionParser::field(const Token& token, std::size_t begin, std::size_t end,
                                    Node& joined) {
    const std::string& text = token.text;
    const auto find_outside = [&](std::size_t from, std::string_view stops) {
        for (int depth = 0; from < end; ++from) {
            const char c = text[from];
            if (depth == 0 && stops.find(c) != std::string_view::npos &&
                text.compare(from, 2, "!=") != 0) {
                return from;
            }
            depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
                     static_cast<int>(c == ')' || c == ']' || c == '}');
            from = (c == '\'' || c == '"') && stops.size() > 1
                       ? std::min(text.find(c, from + 1), end)
                       : from;
        }
        fail(token.place, tr("a '{' in this f-string is never closed."));
    };
    std::size_t stop = find_outside(begin, "!:}");
    const std::size_t last = text.find_last_not_of(' ', stop - 1);
    const bool echoed = text[last] == '=';
    const auto lines =
        std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(begin), '\n');
    const Place place{.line = token.inside.line + static_cast<std::uint32_t>(lines),
                      .offset = token.inside.offset + static_cast<std::uint32_t>(begin)};
    ExpressionParser inner(
        source_, tree_,
        tokenize_part(source_, tree_.budget, place, (echoed ? last : stop) - begin));
    inner.depth_ = depth_;
    Node* const value = inner.expressions();
    if (inner.peek().kind != Token::Kind::end) {
        inner.unexpected("'}'");
    }
    if (echoed) {
        joined.kids.push_back(make_named(Syntax::text, place, text.substr(begin, stop - begin)));
    }
    std::string conversion = echoed && text[stop] == '}' ? "r" : "";
    if (text[stop] == '!') {
        conversion = text.substr(stop + 1, 1);
        stop = find_outside(stop, ":}");
    }
    Node* const format = make(Syntax::joined, place);
    const std::size_t close = find_outside(stop, "}");
    pattern(token, std::min(stop + 1, close), close, *format);
    joined.kids.push_back(
        make_named(Syntax::formatted, place, conversion, {value, measured(format)}));
    return close + 1;
}

}  // namespace bouton::rules
