#include "bouton/logic/automata.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>

#include "bouton/logic/automata/encoding.hpp"
#include "bouton/logic/automata/reader.hpp"
#include "bouton/platform/execution.hpp"
#include "support/random_terms.hpp"

namespace bouton::logic {
namespace {

constexpr Effort ample_effort = 200;

Term v2_of(Term a) { return function(Op::v2, {a}); }
Term length_of(Term a) { return function(Op::bit_length, {a}); }
Term ones_of(Term a) { return function(Op::popcount, {a}); }
Term two_to(Term a) { return function(Op::power_of_two, {a}); }
Term root_of(Term a) { return function(Op::isqrt, {a}); }
Term xor_of(const Terms& all) {
    return std::accumulate(all.begin() + 1, all.end(), all[0], std::bit_xor());
}

class Automata : public testing::Test {
protected:
    struct Move {
        Term guard;  ///< It may mention k.
        Terms next;
    };
    using Formula = std::function<Term(const Terms&)>;

    static bool is_possible(Term condition) {
        EXPECT_TRUE(suits_automata(condition));
        const Finding finding = ask_automata(condition, ample_effort);
        EXPECT_NE(finding.kind, Finding::Kind::unknown) << finding.obstacle;
        return finding.is_possible();
    }

    static bool is_theorem(Term condition) { return !is_possible(!condition); }

    Terms heaps(std::size_t count) {
        Terms all;
        while (all.size() < count) {
            all.push_back(store.variable("heap"));
        }
        return all;
    }

    Term natural(const Terms& state) {
        return all_of(store, mapped(state, [](Term heap) { return at_least(heap, 0); }));
    }

    Term up_to(Term most) const { return at_least(k, 1) && at_most(k, most); }

    std::vector<Move> nim_moves(const Terms& state) const {
        std::vector<Move> moves;
        for (std::size_t i = 0; i < state.size(); ++i) {
            moves.push_back({up_to(state[i]), state});
            moves.back().next[i] = state[i] - k;
        }
        return moves;
    }

    Term some_move(const std::vector<Move>& moves, const Formula& goal) {
        return any_of(store, mapped(moves, [&](const Move& move) {
                          return exists({k}, move.guard && goal(move.next));
                      }));
    }

    /// Whether `wins` says who wins, wherever `domain` holds.
    bool solves(const Terms& state, Term domain, const std::vector<Move>& moves,
                const Formula& wins) {
        const Term with_k = any_of(
            store, mapped(moves, [&](const Move& move) { return move.guard && !wins(move.next); }));
        const Term can_win = some_move(moves, [&](const Terms& next) { return !wins(next); });
        return !is_possible(domain && !wins(state) && with_k) &&
               !is_possible(domain && wins(state) && !can_win);
    }

    /// Whether `value` is the least that no move leads to.
    bool is_grundy(const Terms& state, Term domain, const std::vector<Move>& moves,
                   const Formula& value) {
        const auto reaches = [&](Term goal) {
            return some_move(moves, [&](const Terms& next) { return equal(value(next), goal); });
        };
        return !is_possible(domain && reaches(value(state))) &&
               !is_possible(domain && at_least(v, 0) && less(v, value(state)) && !reaches(v));
    }

    Budget budget;
    Store store{budget};
    const Term a = store.variable("a");
    const Term b = store.variable("b");
    const Term n = store.variable("n");
    const Term k = store.variable("k");
    const Term v = store.variable("v");
};

/// Holds conditions against their trees: at one point, and for whether any small point will do.
void expect_agreement(const std::vector<Op>& operations, int count, std::uint64_t bits) {
    Random random(1);
    RandomTrees trees(random, operations);
    int decided = 0;
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
        Budget budget;
        Store store(budget);
        const Terms variables = RandomTrees::variables(store);
        const Tree tree = trees.condition(1 + i % 2 + (i % 8 == 0 ? 1 : 0));
        const std::vector<Integer> values = trees.values(bits);
        SCOPED_TRACE(tree.text() + " at " + testing::PrintToString(values));
        const auto ask = [&](Term condition) {
            const Finding finding = ask_automata(condition, 1);
            EXPECT_TRUE(finding.kind != Finding::Kind::unknown || !suits_automata(condition) ||
                        finding.obstacle.ends_with("too large"))
                << finding.obstacle;
            decided += finding.kind != Finding::Kind::unknown ? 1 : 0;
            return finding;
        };
        try {
            const Term term = tree.term(variables);
            Term point = store.truth(true);
            for (std::size_t j = 0; j < values.size(); ++j) {
                // What is known of a variable decides how it is held, so each way gets its turn.
                const Term gap = variables[j] - values[j];
                const Term hidden = !(at_least(gap, 1) || at_most(gap, -1));
                const std::array ways{hidden, hidden && at_least(gap, -3), equal(gap, 0)};
                point = point && ways[random.below(ways.size())];
            }
            if (random.one_in(2)) {
                const Term order = at_most(variables[0], variables[1]);
                point = point && (values[0] <= values[1] ? order : !order);
            }
            const Term so = tree.value(values) != 0 ? term : !term;
            EXPECT_FALSE(ask(point && so).is_impossible());
            EXPECT_FALSE(ask(point && !so).is_possible());
            const Finding anywhere = ask(!so);
            for (int j = 0; anywhere.is_impossible() && j < 200; ++j) {
                EXPECT_EQ(tree.value(trees.values(4)), tree.value(values));
            }
        } catch (const TooLarge&) {
            continue;
        }
    }
    EXPECT_GE(decided, count);
}

TEST_F(Automata, AgreeOnLinearConditions) {
    expect_agreement({Op::sum, Op::quotient, Op::remainder, Op::least, Op::greatest, Op::choice},
                     25, 70);
}

TEST_F(Automata, AgreeOnBits) {
    expect_agreement({Op::sum, Op::bit_and, Op::bit_or, Op::bit_xor, Op::product}, 25, 70);
}

TEST_F(Automata, AgreeOnCounts) {
    expect_agreement({Op::sum, Op::remainder, Op::quotient, Op::least, Op::greatest, Op::choice,
                      Op::v2, Op::v2, Op::bit_length, Op::popcount, Op::power_of_two},
                     70, 7);
}

TEST_F(Automata, AgreeInZeckendorfsSystem) {
    expect_agreement({Op::sum, Op::remainder, Op::quotient, Op::least, Op::choice,
                      Op::zeckendorf_least, Op::zeckendorf_greatest},
                     20, 70);
}

TEST_F(Automata, GiveTheValuesOfFunctions) {
    const Terms numbers{v2_of(n) % 3,
                        (length_of(n) + ones_of(n) * 2) % 5,
                        v2_of(n) / 2 % 2,
                        two_to(v2_of(n) + 2),
                        two_to(length_of(n) - 2),
                        least(ones_of(n), n % 7),
                        n % two_to(length_of(n) - 1),
                        n / two_to(v2_of(n)) % 4,
                        n / 64 % 8,
                        greatest(v2_of(n), length_of(n) - 3) % 3,
                        root_of(n * n * 5),
                        root_of((n - 3) * (n - 3) * 20),
                        (n * 3 + root_of(n * n * 5)) / 2,
                        (root_of(n * n * 5) - magnitude(n)) / 2};
    for (const Term number : numbers) {
        for (const Integer value : {0, -88, 7'000'000}) {
            const Term elsewhere = at_least(n, value + 1) || at_most(n, value - 1);
            const Integer expected = Evaluator({{n, value}}).value(number);
            EXPECT_TRUE(is_possible(!elsewhere && equal(number, expected)));
            EXPECT_FALSE(is_possible(!elsewhere && !equal(number, expected)));
        }
    }
}

TEST_F(Automata, AddAnyTwoNumbersInZeckendorfsSystem) {
    automata::Script script(automata::System::zeckendorf);
    const std::string sum = script.call("plus", {"a", "b", "c"});
    const std::string program =
        "ws1s;" + script.text() + "all2 a, b: sparse(a) & sparse(b) => ex2 c: " + sum + ";";
    const Execution run = execute(std::array<std::string, 3>{"mona", "-q", "/dev/stdin"}, program,
                                  std::chrono::minutes(1), budget);
    EXPECT_TRUE(run.output.starts_with("Formula is valid")) << run.output;
    automata::Allowance allowance(budget, 1'000'000'000);
    EXPECT_TRUE(automata::witness_of(program, allowance).has_value());
}

TEST_F(Automata, KnowIdentitiesOfBits) {
    const Term positive = at_least(n, 1);
    EXPECT_TRUE(is_theorem(equal(n & -n, two_to(v2_of(n)))));
    EXPECT_TRUE(is_theorem(equal((a & (-b - 1)) + (a & b), a)));
    EXPECT_TRUE(is_theorem(implies(positive, equal(equal(ones_of(n), 1), equal(n & (n - 1), 0)))));
    EXPECT_TRUE(is_theorem(implies(positive, less(n, two_to(length_of(n) - 1) * 2))));
    EXPECT_TRUE(
        is_theorem(equal(a, 0) || equal(b, 0) || equal(v2_of(a | b), least(v2_of(a), v2_of(b)))));
    EXPECT_TRUE(is_theorem(
        implies(natural({a, b}), equal(ones_of(a ^ b) % 2, (ones_of(a) + ones_of(b)) % 2))));
    EXPECT_TRUE(is_theorem(equal(equal(ones_of(n), 1),
                                 exists({k}, at_least(k, 0) && equal(magnitude(n), two_to(k))))));
    EXPECT_TRUE(is_possible(equal(v2_of(a | b), v2_of(n) + 1) && at_least(v2_of(n), 100)));
    EXPECT_TRUE(
        is_possible(at_most(ones_of(n), 2) && at_least(n, power(10, 15)) && equal(n % 7, 3)));
}

TEST_F(Automata, HoldAVariableOfAnySignAsAPosition) {
    const Term missed = less(v, v2_of(n)) && !exists({k}, up_to(n) && equal(v2_of(n - k), v));
    const Finding finding = ask_automata(at_least(n, 1) && missed, ample_effort);
    ASSERT_TRUE(finding.is_possible());
    EXPECT_LT(finding.example.at(v), -1);
    EXPECT_FALSE(is_possible(at_least(n, 1) && at_least(v, -1) && missed));
}

TEST_F(Automata, KeepWhatIsKnownOfAVariableOutOfAScopeThatBindsItAgain) {
    const Term inner = exists({a}, at_least(a, 0) && equal(greatest(a, b), b + 1));
    EXPECT_TRUE(is_possible(natural({a, b}) && at_most(a, b) && inner));
    EXPECT_FALSE(is_possible(natural({a, b}) && at_most(a, b) && !inner));
    EXPECT_TRUE(is_possible(at_least(a, 0) && exists({a}, equal(a | b, -5)) && at_least(b, 0)));
}

TEST_F(Automata, RefuseWhatTheyCannotSay) {
    const Term fibonacci = function(Op::zeckendorf_least, {a});
    for (const Term condition :
         {equal(a * b, n), equal(a / b, n), equal(ones_of(a), ones_of(b)), equal(v2_of(n), n),
          equal(v2_of(a) + v2_of(b), v2_of(n)), equal(n / two_to(v2_of(n)), a),
          equal(fibonacci, a & b), equal(fibonacci, two_to(k)), equal(root_of(n * n * 2), a),
          equal(root_of(n * n * 5 + 1), a), equal(function(Op::gcd, {a, b}), 1)}) {
        EXPECT_FALSE(suits_automata(condition));
    }
}

TEST_F(Automata, SolveNim) {
    for (const std::size_t count : {3U, 6U}) {
        const Terms state = heaps(count);
        EXPECT_TRUE(solves(state, natural(state), nim_moves(state),
                           [](const Terms& s) { return !equal(xor_of(s), 0); }));
        EXPECT_TRUE(is_grundy(state, natural(state), nim_moves(state), xor_of));
    }
    EXPECT_FALSE(solves({a, b, n}, natural({a, b, n}), nim_moves({a, b, n}), [](const Terms& s) {
        return !equal(xor_of(s), 0) || equal(s[0], power(10, 15));
    }));
}

TEST_F(Automata, SolveMisereNimOnSortedHeaps) {
    std::vector<Move> moves = nim_moves({a, b, n});
    for (Move& move : moves) {
        for (const std::size_t i : {0U, 1U, 0U}) {
            Terms& s = move.next;
            std::tie(s[i], s[i + 1]) = std::pair(least(s[i], s[i + 1]), greatest(s[i], s[i + 1]));
        }
    }
    const Term domain = at_least(a, 0) && at_most(a, b) && at_most(b, n) && at_least(n, 1);
    for (const int small : {1, 2}) {
        const auto wins = [&](const Terms& s) {
            return equal(equal(xor_of(s), 0), at_most(s[2], small));
        };
        EXPECT_EQ(solves({a, b, n}, domain, moves, wins), small == 1);
    }
}

TEST_F(Automata, SolveWeltersGame) {
    std::vector<Move> moves = nim_moves({a, b});
    for (Move& move : moves) {
        move.guard = move.guard && !equal(move.next[0], move.next[1]);
    }
    const Term domain = natural({a, b}) && !equal(a, b);
    EXPECT_TRUE(is_grundy({a, b}, domain, moves, [](const Terms& s) { return xor_of(s) - 1; }));
    EXPECT_FALSE(is_grundy({a, b}, domain, moves, xor_of));
}

TEST_F(Automata, SolveLaskersNim) {
    const std::vector<Move> moves{{up_to(n), {n - k}}, {up_to(n - 1), {k, n - k}}};
    EXPECT_TRUE(is_grundy({n}, natural({n}), moves, [](const Terms& s) {
        return xor_of(mapped(s, [](Term heap) {
            return choice(equal(heap % 4, 0) && at_least(heap, 1), heap - 1,
                          choice(equal(heap % 4, 3), heap + 1, heap));
        }));
    }));
    EXPECT_FALSE(is_grundy({n}, natural({n}), moves, xor_of));
}

TEST_F(Automata, SolveStaircaseNim) {
    const Terms state = heaps(7);
    std::vector<Move> moves = nim_moves(state);
    for (std::size_t i = 1; i < state.size(); ++i) {
        moves[i].next[i - 1] = state[i - 1] + k;
    }
    EXPECT_TRUE(solves(state, natural(state), moves,
                       [](const Terms& s) { return !equal(s[0] ^ s[2] ^ s[4] ^ s[6], 0); }));
    EXPECT_FALSE(solves(state, natural(state), moves,
                        [](const Terms& s) { return !equal(s[1] ^ s[3] ^ s[5], 0); }));
}

TEST_F(Automata, SolveMooresNim) {
    const Terms state = heaps(4);
    const Term more = store.variable("more");
    const auto wins = [](const Terms& s) {
        const Term any = s[0] | s[1] | s[2] | s[3];
        const Term three = (s[0] & s[1] & (s[2] ^ s[3])) | (s[2] & s[3] & (s[0] ^ s[1]));
        return !equal(any, three);
    };
    Term can_win = store.truth(false);
    for (const Move& move : nim_moves(state)) {
        for (std::size_t i = 0; i < state.size(); ++i) {
            if (Terms next = move.next; next[i] == state[i]) {
                next[i] = next[i] - more;
                can_win = can_win || exists({k, more}, move.guard && at_least(more, 0) &&
                                                           at_most(more, state[i]) && !wins(next));
            }
        }
    }
    EXPECT_TRUE(is_theorem(implies(natural(state), equal(wins(state), can_win))));
}

TEST_F(Automata, SolveTakingAtMostHalf) {
    for (const int step : {1, 2}) {
        const auto wins = [&](const Terms& s) { return !equal(s[0] & (s[0] + step), 0); };
        EXPECT_EQ(solves({n}, at_least(n, 1), {{up_to(n / 2), {n - k}}}, wins), step == 1);
    }
}

TEST_F(Automata, SolveMark) {
    const std::vector<Move> moves{{at_least(n, 1), {n - 1}}, {at_least(n, 1), {n / 2}}};
    for (const int modulus : {2, 3}) {
        const auto wins = [&](const Terms& s) { return equal(v2_of(s[0]) % modulus, 0); };
        EXPECT_EQ(solves({n}, natural({n}), moves, wins), modulus == 2);
    }
}

TEST_F(Automata, SolveAGameWithTheRulerFunction) {
    // Take less than the lowest one of the heap, or take it all.
    const std::vector<Move> moves{{up_to(n) && (less(k, n & -n) || equal(k, n)), {n - k}}};
    EXPECT_TRUE(
        is_grundy({n}, natural({n}), moves, [](const Terms& s) { return v2_of(s[0]) + 1; }));
    EXPECT_FALSE(
        is_grundy({n}, natural({n}), moves, [](const Terms& s) { return length_of(s[0]); }));
}

TEST_F(Automata, SolveWythoffsGame) {
    std::vector<Move> moves = nim_moves({a, b});
    moves.push_back({up_to(least(a, b)), {a - k, b - k}});
    for (const int extra : {0, 2}) {
        const auto wins = [&](const Terms& s) {
            const Term gap = s[0] - s[1];
            return !equal(least(s[0], s[1]), (magnitude(gap) + root_of(gap * gap * 5) + extra) / 2);
        };
        EXPECT_EQ(solves({a, b}, natural({a, b}), moves, wins), extra == 0);
    }
}

TEST_F(Automata, KnowThatTheBeattySequencesOfPhiAreComplementary) {
    const Term root = root_of(k * k * 5);
    const Term lower = exists({k}, up_to(n) && equal(n, (k + root) / 2));
    const Term upper = exists({k}, up_to(n) && equal(n, (k * 3 + root) / 2));
    EXPECT_TRUE(is_theorem(at_most(n, 0) || equal(lower, !upper)));
    EXPECT_TRUE(is_theorem(equal(root_of(k * k * 20) / 2, root)));
}

TEST_F(Automata, SolveFibonacciNim) {
    for (const int factor : {2, 3}) {
        const auto wins = [](const Terms& s) {
            return at_least(s[0], 1) && at_most(function(Op::zeckendorf_least, {s[0]}), s[1]);
        };
        EXPECT_EQ(
            solves({n, a}, natural({n, a}), {{up_to(least(n, a)), {n - k, k * factor}}}, wins),
            factor == 2);
    }
}

TEST_F(Automata, SolveTakingUpTo33) {
    const std::vector<Move> moves{{up_to(n) && at_most(k, 33), {n - k}}};
    EXPECT_TRUE(is_grundy({n}, natural({n}), moves, [](const Terms& s) { return s[0] % 34; }));
    EXPECT_FALSE(is_grundy({n}, natural({n}), moves, [](const Terms& s) { return s[0] % 35; }));
}

TEST_F(Automata, SolveTakingUpTo999) {
    EXPECT_TRUE(solves({n}, natural({n}), {{up_to(n) && at_most(k, 999), {n - k}}},
                       [](const Terms& s) { return !equal(s[0] % 1000, 0); }));
}

TEST_F(Automata, KeepAScriptThatRunsByItself) {
    const Finding finding = ask_automata(less(a | b, a & b) && natural({a, b}), ample_effort);
    ASSERT_TRUE(finding.is_impossible());
    EXPECT_EQ(finding.solver, "automata");
    EXPECT_EQ(finding.suffix, ".mona");
    const Execution run = execute(std::array<std::string, 2>{"mona", "/dev/stdin"}, finding.script,
                                  std::chrono::minutes(1), budget);
    EXPECT_NE(run.output.find("Formula is unsatisfiable"), std::string::npos);
}

TEST_F(Automata, GiveUpOnAnAutomatonThatIsTooLarge) {
    const Finding finding = ask_automata(equal(n % 1'000'000'007, a), 0);
    EXPECT_EQ(finding.kind, Finding::Kind::unknown);
    EXPECT_TRUE(finding.obstacle.ends_with("too large")) << finding.obstacle;
}

TEST_F(Automata, AgreeWithMonaOnRandomPrograms) {
    Random random(2);
    RandomTrees trees(random, {Op::sum, Op::remainder, Op::least, Op::bit_and, Op::bit_xor, Op::v2,
                               Op::bit_length, Op::popcount});
    std::array<int, 2> verdicts{};
    for (int i = 0; i < 150; ++i) {
        const Terms variables = RandomTrees::variables(store);
        const Term condition = trees.condition(1).term(variables) &&
                               trees.condition(1).term(variables) &&
                               trees.condition(2).term(variables);
        const std::optional<automata::Program> program = automata::encoded(condition);
        const Finding own = ask_automata(condition, 0);
        if (own.kind == Finding::Kind::unknown) {
            continue;
        }
        const Execution run = execute(std::array<std::string, 3>{"mona", "-q", "/dev/stdin"},
                                      program.value().text, std::chrono::minutes(1), budget);
        EXPECT_EQ(run.output.find("Formula is unsatisfiable") != std::string::npos,
                  own.is_impossible())
            << program.value().text;
        ++verdicts.at(own.is_impossible() ? 1 : 0);
    }
    EXPECT_GT(std::ranges::min(verdicts), 20);
}

}  // namespace
}  // namespace bouton::logic
