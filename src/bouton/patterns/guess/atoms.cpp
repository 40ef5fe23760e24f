#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "bouton/base/error.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/patterns/guess/bank.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t most_entry_functions = 1500;
constexpr std::size_t most_letters = 4;

/// In a pattern, {0} is the variable, {1} and {2} are loop variables, and {3} is a small term.
struct Feature {
    int cost;
    std::string_view pattern;
    bool is_condition = false;
};

// Where two have the same values on the data, the earlier is used.
// clang-format off
constexpr std::array of_tuples = std::to_array<Feature>({
    {2, "len({0})"}, {2, "sum({0})"}, {2, "max({0})"}, {2, "min({0})"}, {2, "xor({0})"},
    {2, "max({0}, default=0)"}, {2, "min({0}, default=0)"},
    {3, "{0}[0]"}, {3, "{0}[-1]"}, {3, "{0}[1]"}, {4, "{0}[2]"},
    {3, "{0}.count(0)"}, {3, "{0}.count(1)"}, {4, "{0}.count(2)"}, {4, "gcd(*{0})"},
    {4, "xor({0}[::2])"}, {4, "xor({0}[1::2])"}, {4, "xor({0}[::-2])"}, {4, "xor({0}[-2::-2])"},
    {4, "sum({0}[::2])"}, {4, "sum({0}[1::2])"}, {4, "sum({0}[::-2])"}, {4, "sum({0}[-2::-2])"},
    {4, "{0}.count(min({0}))"}, {4, "{0}.count(max({0}))"}, {4, "len(set({0}))"},
    {5, "{0}.index(min({0}))"}, {5, "{0}.index(max({0}))"},
    {5, "sum(sorted({0})[-2:-1])"}, {5, "sum(sorted({0})[1:2])"}, {5, "sorted({0})[len({0}) // 2]"},
    {5, "sum(sorted({0})[::-2])"}, {5, "sum(sorted({0})[-2::-2])"},
    {4, "min(({2} for {2}, {1} in enumerate({0}) if {1} != 1), default=len({0}))"},
    {5, "min(({2} for {2}, {1} in enumerate({0}) if {1} != 0), default=len({0}))"},
    {5, "min(({2} for {2}, {1} in enumerate({0}) if {1} != {0}[0]), default=len({0}))"},
    {5, "min(({2} for {2}, {1} in enumerate({0}[::-1]) if {1} != 0), default=len({0}))"},
    {6, "min(({2} for {2}, {1} in enumerate(sorted({0})) if {1} != {2} + 1), default=len({0}))"},
    {6, "min(({2} for {2}, {1} in enumerate(sorted(set({0}))) if {1} != {2} + 1), default=len(set({0})))"},
    {6, "min({2} for {2} in range(len({0}) + 1) if {2} not in {0})"},
    {5, "xor({2} for {2}, {1} in enumerate({0}) if {1} % 2)"},
    {5, "xor({2} + 1 for {2}, {1} in enumerate({0}) if {1} % 2)"},
    {5, "sum({2} * {1} for {2}, {1} in enumerate({0}))"},
    {6, "sum({1} - {2} for {2}, {1} in enumerate({0}))"},
    {6, "xor({1} - {2} for {1}, {2} in zip({0}[::-2], (0, *{0})[-2::-2]))"},
    {6, "xor({1} - {2} - 1 for {1}, {2} in zip({0}[::-2], (0, *{0})[-2::-2]))"},
    {7, "xor({1} - {2} for {1}, {2} in zip(sorted({0})[::-2], (0, *sorted({0}))[-2::-2]))"},
    {7, "xor({1} - {2} - 1 for {1}, {2} in zip(sorted({0})[::-2], (0, *sorted({0}))[-2::-2]))"},
    {6, "sum({1} != {2} for {1}, {2} in zip({0}, {0}[1:]))"},
    {6, "sum(sum({1} < {0}[{2}] for {1} in {0}[{2}:]) for {2} in range(len({0})))"},
    {5, "(max({0}) // gcd(*{0}))"}, {5, "(sum({0}) // gcd(*{0}))"},
    {5, "any({0}.count({1}) % 2 for {1} in {0})", true},
});
constexpr std::array of_two_tuples = std::to_array<Feature>({
    {5, "xor(abs({1} - {2}) for {1}, {2} in zip({0}, {3}))"},
    {6, "xor(abs({1} - {2}) - 1 for {1}, {2} in zip({0}, {3}))"},
    {5, "xor({1} + {2} for {1}, {2} in zip({0}, {3}))"},
    {5, "xor(min({1}, {2}) for {1}, {2} in zip({0}, {3}))"},
    {5, "sum(min({1}, {2}) for {1}, {2} in zip({0}, {3}))"},
    {5, "sum({1} * {2} for {1}, {2} in zip({0}, {3}))"},
    {5, "sum({1} < {2} for {1}, {2} in zip({0}, {3}))"},
    {5, "sum({1} > {2} for {1}, {2} in zip({0}, {3}))"},
    {5, "sum(sorted((*{0}, *{3}))[::-2])"},
});
constexpr std::array of_tuples_and_moduli = std::to_array<Feature>({
    {6, "any(sum({1} >> {2} & 1 for {1} in {0}) % {3} for {2} in range(sum({0}).bit_length()))", true},
});
constexpr std::array of_numbers = std::to_array<Feature>({
    {4, "({0} > 1 and all({0} % {2} for {2} in range(2, isqrt({0}) + 1)))", true},
    {6, "({0} > 3 and all({0} // 2 % {2} for {2} in range(2, isqrt({0} // 2) + 1)))", true},
});
// Where a game counts from 1, its bits are those of one less.
constexpr std::array of_two_numbers = std::to_array<Feature>({
    {6, "(({0} - 1) | ({3} - 1))"}, {6, "(({0} - 1) & ({3} - 1))"}, {6, "(({0} - 1) ^ ({3} - 1))"},
});
constexpr std::array of_strings = std::to_array<Feature>({
    {2, "len({0})"}, {4, "({0} == {0}[::-1])", true}, {4, "({0}[:1] == {0}[-1:])", true},
});
constexpr std::array of_strings_and_letters = std::to_array<Feature>({
    {2, "{0}.count({3})"}, {3, "({0}[:1] == {3})", true}, {3, "({0}[-1:] == {3})", true},
});
// clang-format on

class AtomMaker {
public:
    AtomMaker(const Data& data, FormulaRunner& runner, Budget& budget)
        : data_(data),
          runner_(runner),
          budget_(budget),
          entry_(data.unused("x")),
          index_(data.unused("i")) {}

    std::vector<Atom> atoms;

    void add(const Feature& feature, std::size_t variable, const std::string& term = "") {
        Atom atom{.phrase = {.text = fmt::format(fmt::runtime(feature.pattern),
                                                 data_.names[variable], entry_, index_, term),
                             .cost = feature.cost}};
        atom.is_parameter = feature.cost == 1 && variable < data_.parameters;
        atom.negation = feature.is_condition ? "not " + atom.phrase.text : "";
        const Formula formula(runner_, "a feature", atom.phrase.text, data_.names);
        for (std::size_t row = 0; row < bank_rows; ++row) {
            try {
                const Integer value = formula.number(data_.lookup(*data_.rows[row]));
                if (value.bit_length() > 30) {
                    return;
                }
                atom.values[row] = static_cast<std::int32_t>(value.small());
            } catch (const InputError&) {
                return;
            }
        }
        atoms.push_back(std::move(atom));
    }

    void add_all(std::span<const Feature> features, std::size_t variable,
                 const std::string& term = "") {
        std::ranges::for_each(features,
                              [&](const Feature& feature) { add(feature, variable, term); });
    }

    void add_letters(std::size_t variable) {
        std::set<char32_t> letters;
        for (const Observation* const row : data_.rows) {
            std::ranges::copy(from_utf8(row->values[variable].text),
                              std::inserter(letters, letters.end()));
        }
        const auto quoted = [](const std::u32string& text) {
            return to_string({.kind = Literal::Kind::text, .text = to_utf8(text)});
        };
        for (const char32_t letter :
             letters.size() <= most_letters ? letters : std::set<char32_t>()) {
            add_all(of_strings_and_letters, variable, quoted({letter}));
            for (const char32_t next : letters) {
                add({4, "{0}.count({3})"}, variable, quoted({letter, next}));
            }
        }
    }

    /// The sum, xor, greatest and least of each small function of an entry and the numbers.
    void add_aggregates(std::size_t variable, int depth) {
        const std::vector<std::size_t> numbers = data_.numbers();
        std::map<std::vector<std::int64_t>, std::size_t> known;
        std::vector<std::vector<std::int64_t>> points;
        std::vector<std::vector<std::size_t>> points_of(bank_rows);
        for (std::size_t row = 0; row < bank_rows; ++row) {
            for (const Literal& entry : data_.rows[row]->values[variable].items) {
                std::vector point{entry.number.small()};
                for (const std::size_t number : numbers) {
                    point.push_back(data_.number(data_.rows[row], number));
                }
                points_of[row].push_back(known.try_emplace(point, points.size()).first->second);
                points.resize(known.size(), point);
            }
        }
        if (points.empty()) {
            return;
        }
        std::vector<Atom> leaves(1 + numbers.size());
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            leaves[i].is_parameter = i > 0;
            leaves[i].phrase = {.text = i == 0 ? entry_ : data_.names[numbers[i - 1]], .cost = 1};
            for (std::size_t row = 0; row < bank_rows; ++row) {
                leaves[i].values[row] =
                    static_cast<std::int32_t>(points[row * points.size() / bank_rows][i]);
            }
        }
        const Bank functions(std::move(leaves), most_entry_functions, depth, budget_);
        for (Bank::Index f = 0; f < functions.size(); ++f) {
            std::vector<std::int64_t> values;
            for (std::size_t i = 0; i < points.size() && i == values.size(); ++i) {
                if (const std::optional<std::int64_t> value = functions.evaluate(f, points[i])) {
                    values.push_back(*value);
                }
            }
            if (values.size() == points.size() && reads_entry(functions, f)) {
                add_folds(functions.phrase(f), values, points_of, variable);
            }
        }
    }

private:
    static bool reads_entry(const Bank& bank, Bank::Index index) {
        const Bank::Term& term = bank.term(index);
        return term.operation == Operation::atom
                   ? term.left == 0
                   : reads_entry(bank, term.left) || reads_entry(bank, term.right);
    }

    void add_folds(const Phrase& function, const std::vector<std::int64_t>& values,
                   const std::vector<std::vector<std::size_t>>& points_of, std::size_t variable) {
        const auto fold = [&](std::string_view name, Operation operation, const Phrase& each,
                              const auto& value_at) {
            Atom atom{.phrase = {.text = fmt::format("{}({} for {} in {})", name, each.text, entry_,
                                                     data_.names[variable]),
                                 .cost = each.cost + 2}};
            for (std::size_t row = 0; row < bank_rows; ++row) {
                std::optional<std::int64_t> total =
                    name[0] == 'm' ? std::nullopt : std::optional<std::int64_t>(0);
                for (const std::size_t point : points_of[row]) {
                    total = total ? apply(operation, *total, value_at(point)) : value_at(point);
                }
                if (!total || std::abs(*total) >> 30 != 0) {
                    return;
                }
                atom.values[row] = static_cast<std::int32_t>(*total);
            }
            budget_.tick(4);
            atoms.push_back(std::move(atom));
        };
        const auto plain = [&](std::size_t point) { return values[point]; };
        fold("sum", Operation::add, function, plain);
        fold("xor", Operation::bit_xor, function, plain);
        fold("max", Operation::greatest, function, plain);
        fold("min", Operation::least, function, plain);
        for (std::int64_t constant = 0; constant < 3 && function.cost <= 5; ++constant) {
            const Phrase number{.text = std::to_string(constant), .cost = 1};
            fold("sum", Operation::add, infix(function, "==", number, Binding::comparison),
                 [&](std::size_t point) { return std::int64_t{values[point] == constant}; });
            fold("sum", Operation::add, infix(function, ">", number, Binding::comparison),
                 [&](std::size_t point) { return std::int64_t{values[point] > constant}; });
        }
    }

    const Data& data_;
    FormulaRunner& runner_;
    Budget& budget_;
    std::string entry_;
    std::string index_;
};

}  // namespace

std::vector<Atom> atoms_of(const Data& data, int depth, FormulaRunner& runner, Budget& budget) {
    AtomMaker maker(data, runner, budget);
    std::vector<std::string> moduli{"3", "4"};
    std::vector<std::size_t> numbers = data.numbers();
    std::ranges::stable_partition(numbers,
                                  [&](std::size_t number) { return number >= data.parameters; });
    for (const std::size_t number : numbers) {
        maker.add({1, "{0}"}, number);
        maker.add_all(of_numbers, number);
        for (const std::size_t other : numbers) {
            maker.add_all(other > number ? of_two_numbers : std::span<const Feature>(), number,
                          data.names[other]);
        }
        moduli.push_back("(" + data.names[number] + " + 1)");
        moduli.push_back(data.names[number]);
    }
    for (const std::size_t tuple : data.tuples()) {
        maker.add_all(of_tuples, tuple);
        std::ranges::for_each(moduli, [&](const std::string& modulus) {
            maker.add_all(of_tuples_and_moduli, tuple, modulus);
        });
        maker.add_aggregates(tuple, depth);
        for (const std::size_t other : data.tuples()) {
            maker.add_all(other > tuple ? of_two_tuples : std::span<const Feature>(), tuple,
                          data.names[other]);
        }
    }
    for (const std::size_t string : data.strings()) {
        maker.add_all(of_strings, string);
        maker.add_letters(string);
    }
    for (const std::size_t table : data.tables()) {
        maker.add({2, "len({0})"}, table);
    }
    return std::move(maker.atoms);
}

}  // namespace bouton::guessing
