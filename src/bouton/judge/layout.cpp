#include "bouton/judge/layout.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

bool is_letter(char c) {
    return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// Each function is headed by its rule of the grammar.
class LayoutParser {
public:
    LayoutParser(std::string_view text, std::string_view place)
        : text_(text), rest_(text), place_(place) {}

    // layout: (tests ':')? (item | '/')+ ('->' 'each'? verdict{1,3})?
    Layout layout() {
        if (rest_.substr(0, rest_.find_first_of("'\">")).find(':') != std::string_view::npos) {
            tests();
        }
        while (!at_end() && !rest_.starts_with("->")) {
            if (accept("/") || accept(";")) {
                if (!layout_.items.empty()) {
                    layout_.items.back().ends_line = true;
                }
            } else if (!accept(",")) {
                item();
            }
        }
        const auto is_read = [](const Layout::Item& one) { return !one.definition; };
        const auto is_number = [&](const Layout::Item& one) {
            return is_read(one) && !one.length && !one.is_word;
        };
        if (std::ranges::none_of(layout_.items, is_read)) {
            fail(tr("something to read, such as n"));
        }
        if (std::ranges::find_if_not(layout_.items, is_number) - layout_.items.begin() <
            std::ssize(layout_.sentinel)) {
            fail(tr("a test to start with as many plain numbers as the sentinel has"));
        }
        const bool has_verdicts = accept("->");
        layout_.for_each_heap = has_verdicts && accept("each ");
        for (bool more = has_verdicts; more; more = !at_end()) {
            if (at_end() || layout_.verdicts.size() == 3) {
                fail(tr("one to three verdicts: for a win, a loss and a draw"));
            }
            layout_.verdicts.push_back(
                quoted().value_or(std::string(take_while([](char c) { return c != ' '; }))));
        }
        return layout_;
    }

private:
    [[noreturn]] void fail(std::string_view expected) const {
        throw input_error("{}, column {}: expected {}, found {}.", place_,
                          from_utf8(text_.substr(0, text_.size() - rest_.size())).size() + 1,
                          expected, rest_.empty() ? tr("the end") : quote(rest_));
    }

    template <class Test>
    std::string_view take_while(Test test) {
        const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, test));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool at_end() {
        take_while([](char c) { return c == ' '; });
        return rest_.empty();
    }

    bool accept(std::string_view symbol) {
        const bool found = !at_end() && rest_.starts_with(symbol);
        rest_.remove_prefix(found ? symbol.size() : 0);
        return found;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) {
            fail(quote(symbol));
        }
    }

    std::string name() {
        if (at_end() || !is_letter(rest_[0])) {
            fail(tr("a name"));
        }
        return std::string(take_while([](char c) { return is_letter(c) || is_digit(c); }));
    }

    Integer number() {
        const bool negative = accept("-");
        if (at_end() || !is_digit(rest_[0])) {
            fail(tr("a number"));
        }
        return Integer::parse(take_while(is_digit<char>)).value_or(0) * (negative ? -1 : 1);
    }

    std::optional<std::string> quoted() {
        if (at_end() || (rest_[0] != '"' && rest_[0] != '\'')) {
            return std::nullopt;
        }
        const std::size_t close = rest_.find(rest_[0], 1);
        if (close == std::string_view::npos) {
            fail(tr("a closing quote"));
        }
        std::string text(rest_.substr(1, close - 1));
        rest_.remove_prefix(close + 1);
        return text;
    }

    // tests: NAME | 'until' ('eof' | NUMBER+)
    void tests() {
        layout_.tests = name() == "until" ? Layout::Tests::until_sentinel : Layout::Tests::counted;
        if (layout_.tests == Layout::Tests::until_sentinel && (accept("eof") || accept("EOF"))) {
            layout_.tests = Layout::Tests::until_end;
        }
        while (layout_.tests == Layout::Tests::until_sentinel &&
               (layout_.sentinel.empty() || (!at_end() && rest_[0] != ':'))) {
            layout_.sentinel.push_back(number());
        }
        expect(":");
    }

    // amount: NUMBER | NAME (('+' | '-') NUMBER)?
    Layout::Amount amount() {
        if (at_end() || !is_letter(rest_[0])) {
            return {.offset = number()};
        }
        const std::string_view start = rest_;
        const auto found = std::ranges::find(layout_.items, name(), &Layout::Item::name);
        if (found == layout_.items.end() || found->length || found->is_word) {
            rest_ = start;
            fail(tr("the name of an earlier number"));
        }
        const bool has_offset = accept("+") || (rest_.starts_with('-') && !rest_.starts_with("->"));
        return {.item = static_cast<std::size_t>(found - layout_.items.begin()),
                .offset = has_offset ? number() : 0};
    }

    Layout::Amount size() {
        Layout::Amount size = amount();
        if (!size.item && size.offset < 0) {
            fail(tr("a length of at least 0"));
        }
        if (size.item && !layout_.items[*size.item].definition) {
            std::optional<Integer>& least = layout_.items[*size.item].least;
            least = std::max(least.value_or(-size.offset), -size.offset);
        }
        expect("]");
        return size;
    }

    // item: (NAME | 'word' '(' NAME ')' | '(' NAME+ ')') ('=' amount | ('[' amount ']'){0,2}) ('>='
    // NUMBER)? QUOTED?
    void item() {
        Layout::Item item;
        std::vector<std::string> names;
        item.is_word = accept("word(");
        const bool bracketed = item.is_word || accept("(");
        while (names.empty() || (bracketed && !accept(")"))) {
            at_end();
            const std::string_view start = rest_;
            const std::string next = name();
            if (next != "_" && (std::ranges::count(layout_.items, next, &Layout::Item::name) > 0 ||
                                std::ranges::count(names, next) > 0)) {
                rest_ = start;
                fail(tr("a name that is new"));
            }
            names.push_back(next);
            accept(bracketed ? "," : "");
        }
        if (accept("=")) {
            item.definition = amount();
        } else if (accept("[")) {
            item.length = size();
            item.width = names.size() == 1 && accept("[") ? std::optional(size()) : std::nullopt;
        }
        if (names.size() > 1 && !item.length) {
            fail(tr("the number of rows, as in (a b)[n]"));
        }
        item.least = accept(">=") ? std::optional(number()) : std::nullopt;
        const std::optional<std::string> meaning = quoted();
        for (const std::string& own : names) {
            item.name = own;
            item.meaning = meaning       ? tr(meaning->c_str())
                           : item.length ? tr("{}'s entry", own)
                                         : own;
            item.joins_next = &own != &names.back();
            layout_.items.push_back(item);
        }
    }

    std::string_view text_;
    std::string_view rest_;
    std::string_view place_;
    Layout layout_;
};

}  // namespace

Layout parse_layout(std::string_view text, std::string_view place) {
    // A line end is a '/', except among the verdicts. Those keep their characters too.
    std::string plain;
    for (const char32_t code : from_utf8(text)) {
        const bool in_input = plain.find("->") == std::string::npos;
        if (code == '\n' || code == '\r') {
            plain += in_input ? '/' : ' ';
        } else if (is_blank(code) || is_invisible(code)) {
            plain += ' ';
        } else {
            append_utf8(plain, in_input ? as_ascii(code) : code);
        }
    }
    return LayoutParser(std::string_view(plain).substr(
                            std::min(plain.find_first_not_of("/ "), plain.size())),
                        place)
        .layout();
}

std::vector<std::string> item_names(const Layout& layout) {
    std::vector<std::string> names;
    std::ranges::transform(layout.items, std::back_inserter(names), &Layout::Item::name);
    return names;
}

std::string describe_input(const Layout& layout) {
    std::string text = layout.tests == Layout::Tests::counted ? "t:" : "";
    for (const Layout::Item& item : layout.items) {
        text += (text.empty() ? "" : " ") + item.name;
        if (const std::optional<Layout::Amount>& length = item.length; length && length->item) {
            text += fmt::format("[{}{}{}]", layout.items[*length->item].name,
                                length->offset > 0 ? "+" : "",
                                length->offset == 0 ? "" : length->offset.to_string());
        }
        text += item.ends_line ? " /" : "";
    }
    return text;
}

}  // namespace bouton
