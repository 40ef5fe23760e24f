// Writes a contest's input by its layout.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/judge/layout.hpp"

namespace bouton {

namespace {

using Values = std::vector<std::optional<Literal>>;
using Kind = Literal::Kind;

[[noreturn]] void refuse(const Layout::Item& item, std::string_view wanted, const Literal& value) {
    throw input_error("the layout needs {} to be {}, and the domain makes it {}.", item.name,
                      wanted, abridged(to_string(value)));
}

void fit_size(const Layout::Item& item, const Layout::Amount& amount, const Literal& list,
              Values& values) {
    if (list.kind < Kind::tuple) {
        refuse(item, item.width ? tr("a list of rows") : tr("a list"), list);
    }
    if (amount.item && !values[*amount.item]) {
        values[*amount.item] = Literal::of(Integer(list.items.size()) - amount.offset);
    }
    if (const Integer size = amount.offset + (amount.item ? values[*amount.item]->number : 0);
        size != list.items.size()) {
        refuse(item, tr("of length {}", size.to_string()), list);
    }
}

std::string token_of(const Layout::Item& item, const Literal& value) {
    const bool is_token = value.kind == Kind::text && !value.text.empty() &&
                          value.text.find_first_of(" \t\r\n") == std::string::npos;
    if (item.is_word ? !is_token : value.kind != Kind::integer && value.kind != Kind::boolean) {
        refuse(item, item.is_word ? tr("a word") : tr("made of numbers"), value);
    }
    if (!item.is_word && value.number < item.least) {
        refuse(item, tr("at least {}", item.least->to_string()), value);
    }
    return item.is_word ? value.text : value.number.to_string();
}

class Lines {
public:
    std::string text;

    void add(const std::string& token) {
        text += (text.empty() || text.ends_with('\n') ? "" : " ") + token;
    }
    void end_line() { text += text.empty() || text.ends_with('\n') ? "" : "\n"; }
};

/// A table has a line for each row. `items` is one list, or several columns.
void write_lists(std::span<const Layout::Item> items,
                 std::span<const std::optional<Literal>> values, Lines& lines) {
    const bool is_table = items.size() > 1 || items[0].width || items[0].is_word;
    for (std::size_t row = 0; row < values[0]->items.size(); ++row) {
        if (is_table) {
            lines.end_line();
        }
        for (std::size_t column = 0; column < items.size(); ++column) {
            const Literal& entry = values[column]->items[row];
            for (const Literal& cell :
                 items[column].width ? std::span(entry.items) : std::span(&entry, 1)) {
                lines.add(token_of(items[column], cell));
            }
        }
    }
    if (is_table) {
        lines.end_line();
    }
}

}  // namespace

std::optional<std::string> write_test(const Layout& layout, Values values) {
    const std::vector<Layout::Item>& items = layout.items;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].length && values[i]) {
            fit_size(items[i], *items[i].length, *values[i], values);
            for (const Literal& row :
                 items[i].width ? std::span(values[i]->items) : std::span<Literal>()) {
                fit_size(items[i], *items[i].width, row, values);
            }
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!values[i] && !items[i].definition) {
            throw input_error(
                "the layout has {0}, which is no field, parameter or length. Give it a "
                "domain with -p {0}=...",
                items[i].name);
        }
    }
    if (!layout.sentinel.empty() &&
        std::ranges::equal(layout.sentinel, std::span(values).first(layout.sentinel.size()), {}, {},
                           [](const auto& value) { return value->number; })) {
        return std::nullopt;
    }
    Lines lines;
    for (std::size_t i = 0, first = 0; i < items.size();
         first = items[i++].joins_next ? first : i) {
        if (items[i].length && !items[i].joins_next) {
            write_lists(std::span(items).subspan(first, i + 1 - first),
                        std::span(values).subspan(first), lines);
        } else if (!items[i].length && !items[i].definition) {
            lines.add(token_of(items[i], *values[i]));
        }
        // An empty list still has its line, for a program that reads by lines.
        if (items[i].length && !items[i].width && !items[i].joins_next && first == i &&
            values[i]->items.empty() && lines.text.ends_with('\n')) {
            lines.text += "\n";
        }
        if (items[i].ends_line || i + 1 == items.size()) {
            lines.end_line();
        }
    }
    return lines.text;
}

std::string write_input(const Layout& layout, std::span<const std::string> tests) {
    Lines lines{layout.tests == Layout::Tests::counted ? fmt::format("{}\n", tests.size()) : ""};
    for (const std::string& test : tests) {
        lines.text += test;
    }
    for (const Integer& number : layout.sentinel) {
        lines.add(number.to_string());
    }
    lines.end_line();
    return lines.text;
}

}  // namespace bouton
