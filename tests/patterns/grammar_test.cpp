// The grammar works out values in C++, and writes Python for them. The interpreter is its plain
// twin: every piece of text has to give the values that stand beside it.
#include <gtest/gtest.h>

#include <random>

#include "bouton/patterns/guess/fitters/conditions.hpp"
#include "bouton/patterns/guess/fitters/linear_system.hpp"
#include "bouton/patterns/guess/grammar/features.hpp"
#include "bouton/patterns/programs/cpp_function.hpp"
#include "bouton/patterns/space.hpp"

namespace bouton::guessing {
namespace {

/// Random rows of some domains, written as on the command line. The first are parameters.
struct Sample {
    Sample(const std::vector<std::pair<std::string, std::string>>& domains, std::size_t parameters,
           Budget& budget) {
        Space space;
        data = {.parameters = parameters, .clues = {.words = {U"ae"}}};
        for (const auto& [name, text] : domains) {
            space.axes.push_back({name, text, Domain::parse(text, data.names, name)});
            data.names.push_back(name);
        }
        std::mt19937_64 random(1);
        while (rows.size() < bank_rows) {
            rows.push_back(
                {space.draw([&](std::uint64_t count) { return random() % count; }, budget)
                     .value()});
        }
        for (const Observation& row : rows) {
            data.rows.push_back(&row);
        }
        for (std::size_t i = 0; i < domains.size(); ++i) {
            inputs.push_back({.name = data.names[i]});
            std::ranges::for_each(
                rows, [&](const Observation& row) { inputs.back().allow(row.values[i]); });
        }
    }

    std::vector<Observation> rows;
    Data data;
    std::vector<programs::Input> inputs;
};

struct Shape {
    std::string name;
    std::vector<std::pair<std::string, std::string>> domains;
    std::size_t parameters = 0;
};

void PrintTo(const Shape& shape, std::ostream* out) { *out << shape.name; }

class GrammarTest : public testing::TestWithParam<Shape> {
protected:
    /// A value that the grammar has given up on is not compared.
    void expect_values(const Phrase& phrase, const std::function<Number(std::size_t)>& value_at) {
        const Formula formula(runner, "a term", phrase.text, sample.data.names);
        for (std::size_t turn = 0; turn < 6; ++turn) {
            const std::size_t row = next_row++ % bank_rows;
            if (value_at(row) != missing) {
                ASSERT_EQ(answer_of(formula, sample.data, sample.rows[row]), Integer(value_at(row)))
                    << phrase.text << " at " << text_of_case(sample.rows[row].values);
            }
        }
        if (next_row % 5 == 0) {
            EXPECT_NO_THROW(programs::cpp_function("f", phrase.text, false, sample.inputs))
                << phrase.text;
        }
    }

    static std::uint32_t stride_for(std::uint32_t count) { return 1 + count / 300; }

    Budget budget;
    FormulaRunner runner{budget};
    Crew crew{budget};
    Sample sample{GetParam().domains, GetParam().parameters, budget};
    std::size_t next_row = 0;
};

TEST_P(GrammarTest, EveryTextHasItsValues) {
    Grammar grammar(sample.data, 400, crew);
    const Bank bank(features_of(grammar, {.cost = 9, .kept = 4000, .work = 30'000'000}, {}),
                    bank_rows, sample.data.clues, {.cost = 9, .terms = 2000, .twins = 500}, &crew);
    ASSERT_GT(bank.size(), 2000U);
    for (Bank::Index term = 0; term < bank.size() && !HasFailure();
         term += term < 100 ? 1 : stride_for(bank.size())) {
        expect_values(bank.phrase(term), [&](std::size_t row) { return bank.values(term)[row]; });
    }
    const Conditions conditions(bank, 5000, crew);
    for (std::uint32_t i = 0; i < conditions.size() && !HasFailure();
         i += stride_for(conditions.size())) {
        const Condition condition{i, next_row / 6 % 2 == 0};
        expect_values(conditions.phrase(condition), [&](std::size_t row) {
            return conditions.defined(i)[row]
                       ? static_cast<Number>(conditions.truths(condition)[row])
                       : missing;
        });
    }
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, GrammarTest,
    testing::Values(
        Shape{"numbers", {{"K", "2..9"}, {"n", "0..400"}, {"x", "-9..30"}}, 1},
        Shape{"list", {{"K", "1..3"}, {"a", "[0..9]*0..6"}}, 1},
        Shape{"two_lists", {{"N", "5..7"}, {"a", "[-3..9]*N"}, {"i", "[1..4]*N"}}, 1},
        Shape{"letters", {{"s", "['abe']*1..7"}, {"k", "0..3"}}},
        Shape{"digits", {{"s", "['?078']*2..6"}, {"t", "['078']*2..6"}}},
        Shape{"grid", {{"M", "1..4"}, {"g", "[[0..3]*M]*1..3"}}, 1},
        Shape{"grid_of_letters", {{"g", "[['.#']*3]*1..4"}}},
        Shape{"pairs", {{"p", "[[0..6]*2]*1..5"}}},
        Shape{"tree", {{"N", "4..7"}, {"E", "trees(N)"}, {"w", "[0..5]*N"}, {"r", "1..4"}}, 2},
        Shape{"graph", {{"N", "2..6"}, {"E", "graphs(N)"}, {"r", "1..N"}}, 2}),
    [](const testing::TestParamInfo<Shape>& shape) { return shape.param.name; });

TEST(Phrases, AnOppositeIsTheNegation) {
    const auto opposite_of = [](const std::string& text) {
        return opposite({text, Binding::comparison}).text;
    };
    EXPECT_EQ(opposite_of("f(a < b) >= ' in '"), "f(a < b) < ' in '");
    EXPECT_EQ(opposite_of("2 * n % 2 == 1"), "2 * n % 2 == 0");
    EXPECT_EQ(opposite_of("m + n % 2 == 1"), "m + n % 2 != 1");
    EXPECT_EQ(opposite_of("x not in a"), "x in a");
    EXPECT_EQ(renamed("x + max(xs, 'x', x_)[x]", "x", "p[0]"), "p[0] + max(xs, 'x', x_)[p[0]]");
}

TEST(LinearSystems, FindTheUnknownsThatMadeTheEquations) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const bool is_xor = trial % 2 == 0;
        std::vector<std::int64_t> unknowns(1 + random() % 8);
        std::ranges::generate(
            unknowns, [&] { return static_cast<std::int64_t>(random() % 99) - (is_xor ? 0 : 50); });
        LinearSystem system(is_xor);
        std::vector<std::int64_t> factors(unknowns.size());
        std::int64_t result = 0;
        for (int equation = 0; equation < 40; ++equation) {
            result = 0;
            for (std::size_t i = 0; i < unknowns.size(); ++i) {
                factors[i] = static_cast<std::int64_t>(random() % 7) - 3;
                result = is_xor ? result ^ (factors[i] & 1) * unknowns[i]
                                : result + factors[i] * unknowns[i];
            }
            ASSERT_TRUE(system.add(factors, result));
        }
        EXPECT_FALSE(system.add(factors, result + 1));
        for (std::size_t i = 0; i < unknowns.size(); ++i) {
            EXPECT_TRUE(system.determines(i));
            EXPECT_EQ(system.value(i), unknowns[i]);
        }
    }
    LinearSystem loose;
    loose.add({1, 1}, 5);
    EXPECT_FALSE(loose.determines(0) || loose.determines(1));
}

}  // namespace
}  // namespace bouton::guessing
