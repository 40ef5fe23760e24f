#include "bouton/patterns/guess/grammar/seeds.hpp"

#include <fmt/format.h>

#include "bouton/patterns/guess/grammar/numerals.hpp"

namespace bouton::guessing {

namespace {

constexpr int cost_of_a_numeral = 4;
constexpr Number largest_to_factor = 1 << 20;

void add_variables(const Data& data, const std::vector<std::size_t>& variables, bool are_strings,
                   Seeds& seeds) {
    const std::size_t first = seeds.lists.size();
    for (const std::size_t variable : variables) {
        seeds.lists.push_back(
            {.phrase = Phrase{.text = data.names[variable], .cost = 1},
             .kin = Kin::of_place("list", data.names[variable]),
             .values = Ragged::made(data.rows.size(),
                                    [&](std::size_t row, Column& out) {
                                        add_items(data.rows[row]->values[variable], out);
                                    }),
             .has_letters = are_strings,
             .is_string = are_strings,
             .is_variable = true,
             .has_order = std::ranges::count(data.unordered, variable) == 0});
    }
    if (variables.size() == 2) {
        const List& a = seeds.lists[first];
        const List& b = seeds.lists[first + 1];
        const std::string text = fmt::format(fmt::runtime(are_strings ? "({} + {})" : "(*{}, *{})"),
                                             a.phrase.text, b.phrase.text);
        seeds.lists.push_back(
            {.phrase = Phrase{.text = text, .cost = 3},
             .kin = Kin::of(text),
             .values = Ragged::made(data.rows.size(),
                                    [&](std::size_t row, Column& out) {
                                        std::ranges::copy(a.values[row], std::back_inserter(out));
                                        std::ranges::copy(b.values[row], std::back_inserter(out));
                                    }),
             .has_letters = are_strings,
             .is_string = are_strings});
    }
}

/// The fields that are numbers, as one tuple.
void add_fields(const Vocabulary& words, std::size_t rows, Seeds& seeds) {
    const std::span fields(words.numbers.begin(),
                           std::ranges::find(words.numbers, true, &Atom::is_fixed));
    if (fields.size() < 2) {
        return;
    }
    std::string text;
    for (const Atom& field : fields) {
        text += (text.empty() ? "(" : ", ") + field.phrase.text;
    }
    seeds.lists.push_back({.phrase = Phrase{.text = text + ")", .cost = fields.size() == 2 ? 4 : 2},
                           .kin = Kin::of(text),
                           .values = Ragged::made(rows,
                                                  [&](std::size_t row, Column& out) {
                                                      for (const Atom& field : fields) {
                                                          out.push_back(field.values[row]);
                                                      }
                                                  }),
                           .is_variable = true});
}

void add_numerals(const Atom& number, const Vocabulary& words, Seeds& seeds) {
    if (std::ranges::min(number.values) < 0) {
        return;
    }
    const auto add = [&](int extra, std::string_view name, const std::string& more, auto fill) {
        seeds.lists.push_back(
            {.phrase = Phrase{.text = fmt::format("{}({}{})", name, number.phrase.text, more),
                              .cost = cost_of_a_numeral + extra},
             .kin = number.kins[0].with(Kin::of(std::string(name) + more)),
             .values = Ragged::made(number.values.size(), [&](std::size_t row, Column& out) {
                 fill(number.values[row], row, out);
             })});
    };
    const auto plain = [](void (*function)(Number, Column&)) {
        return [=](Number n, std::size_t /*row*/, Column& out) { function(n, out); };
    };
    if (std::ranges::max(number.values) < largest_to_factor) {
        add(0, "factors", "", plain(add_factors));
        add(1, "divisors", "", plain(add_divisors));
    }
    for (const Number base : {10, 2, 3, 4}) {
        add(base == 10 || base == 2 ? 0 : 1, "digits", base == 10 ? "" : fmt::format(", {}", base),
            [&](Number n, std::size_t /*row*/, Column& out) { add_digits(n, base, out); });
    }
    add(1, "zeckendorf", "", plain(add_zeckendorf));
    for (const Atom& base : words.numbers) {
        for (const Number offset : {0, 1}) {
            if (&base != &number && std::ranges::min(base.values) + offset >= 2) {
                add(2, "digits", ", " + base.phrase.text + (offset == 0 ? "" : " + 1"),
                    [&](Number n, std::size_t row, Column& out) {
                        add_digits(n, base.values[row] + offset, out);
                    });
            }
        }
    }
}

}  // namespace

Seeds seeds_of(const Data& data, const Vocabulary& words) {
    Seeds seeds{.atoms = words.numbers};
    add_variables(data, data.tuples(), false, seeds);
    add_variables(data, data.strings(), true, seeds);
    for (const std::size_t table : data.tables()) {
        add_graph_seeds(data, table, words, seeds);
        add_grid_seeds(data, table, words, seeds);
    }
    const bool has_lists = words.numbers.size() < data.names.size();
    add_fields(words, data.rows.size(), seeds);
    for (const Atom& number : words.numbers) {
        // Beside lists or fields, a number's digits seldom matter.
        if (!has_lists && (!number.is_fixed || words.numbers[0].is_fixed)) {
            add_numerals(number, words, seeds);
        }
    }
    return seeds;
}

}  // namespace bouton::guessing
