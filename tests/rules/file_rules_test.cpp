// What a rule file tells a search besides its moves is the same in every tier, and on every thread.
#include "bouton/rules/game/file_rules.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace bouton::rules {
namespace {

enum class Tier : std::uint8_t { bytecode, quick, tuned, tuned_helper };

class RuleFile : public testing::TestWithParam<Tier> {
protected:
    void TearDown() override { unsetenv("BOUTON_TUNING"); }

    bool is_tuned() const { return GetParam() >= Tier::tuned; }

    /// The positions are those that at() will be asked for.
    Rules& load(std::string_view text, std::initializer_list<const char*> positions) {
        setenv("BOUTON_TUNING", is_tuned() ? "1" : "0", 1);
        program_.emplace(Source("game.py", text), nullptr, budget_).run({}, false);
        rules_.emplace(*program_, GetParam() == Tier::bytecode ? Native::never : Native::at_once,
                       compilation_);
        State state;
        for (const char* const position : positions) {
            state.parts.push_back(parse_literal(position, "the position"));
        }
        rules_->expect({&state, 1});
        AllMoves moves(budget_);
        rules_->moves(at(*positions.begin()), Player::left, moves);
        helper_ = GetParam() == Tier::tuned_helper ? rules_->for_thread(budget_) : nullptr;
        return helper_ ? *helper_ : *rules_;
    }

    std::vector<Word> at(const char* position) {
        return rules_->part_of(parse_literal(position, "the position")).position;
    }

    static std::string text_of(const ScoreRange& range) {
        return range.least.to_string() + ".." + range.most.to_string();
    }

    static void expect_error(const std::function<void()>& ask, const std::string& start,
                             const std::string& position) {
        try {
            ask();
            ADD_FAILURE() << "no error: " << start;
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find(start), std::string::npos) << error.what();
            EXPECT_TRUE(std::string(error.what()).ends_with(position + ".")) << error.what();
        }
    }

    Budget budget_;

private:
    std::optional<Program> program_;
    std::unique_ptr<Compilation> compilation_;
    std::optional<FileRules> rules_;
    std::shared_ptr<Rules> helper_;
};

TEST_P(RuleFile, FindsAWinAtOnce) {
    Rules& rules = load(R"(
def left(board):
    for i in range(3):
        after = list(board)
        after[i] = 1
        yield WIN if after == [1, 1, 1] else LOSS if board[i] == 2 else after
def right(board):
    return [DRAW, board] + [WIN] * board[0] if board[2] == 9 else [WIN] if board[0] else []
)",
                        {"(1, 0, 1)", "(0, 2, 1)", "(1, 1, 0)"});
    EXPECT_TRUE(rules.wins_at_once(at("(1, 0, 1)"), Player::left));
    EXPECT_TRUE(rules.wins_at_once(at("(1, 1, 0)"), Player::left));
    EXPECT_FALSE(rules.wins_at_once(at("(0, 2, 1)"), Player::left));
    EXPECT_TRUE(rules.wins_at_once(at("(1, 0, 1)"), Player::right));
    EXPECT_FALSE(rules.wins_at_once(at("(0, 2, 1)"), Player::right));
    EXPECT_THROW(rules.wins_at_once(at("(7, 7)"), Player::left), InputError);
}

TEST_P(RuleFile, HintsAnOrder) {
    Rules& rules = load(R"(
def moves(n, row):
    yield 0, row
def hint_order(n, row):
    return None if n == 5 else (-3) ** n + sum(row)
)",
                        {"(1, (2, 3))", "(101, (2, 3))"});
    EXPECT_TRUE(rules.traits().hints_order && !rules.traits().hints_bounds);
    EXPECT_EQ(rules.order_hint(at("(3, (2, 3))")), -22);
    EXPECT_EQ(rules.order_hint(at("(2, (1, 1, 1))")), 12);
    EXPECT_EQ(rules.order_hint(at("(100, (2, 3))")), INT64_MAX);
    EXPECT_EQ(rules.order_hint(at("(101, (2, 3))")), INT64_MIN);
    expect_error([&] { rules.order_hint(at("(5, (2, 3))")); },
                 "game.py:5:5: hint_order() has to give an integer, not None",
                 "n = 5, row = (2, 3)");
}

TEST_P(RuleFile, HintsBoundsForTheMover) {
    Rules& rules = load(R"(
def left(n): yield score(1, 0)
right = left
def hint_bounds(n):
    if n == 0: return LOSS, 4
    if n == 1: return [-2, 2 ** 70]
    if n == 2: return DRAW, WIN
    if n == 3: return 1, DRAW
    if n == 4: return 1, 2, 3
    return 0, "most"
)",
                        {"5"});
    EXPECT_EQ(text_of(rules.bounds_hint(at("0"), Player::left)), "-inf..4");
    EXPECT_EQ(text_of(rules.bounds_hint(at("0"), Player::right)), "-4..inf");
    EXPECT_EQ(text_of(rules.bounds_hint(at("1"), Player::left)), "-2..1180591620717411303424");
    EXPECT_EQ(text_of(rules.bounds_hint(at("2"), Player::right)), "-inf..0");
    expect_error([&] { rules.bounds_hint(at("3"), Player::left); },
                 "game.py:8:16: hint_bounds() gives (1, DRAW), but the least", "n = 3");
    expect_error([&] { rules.bounds_hint(at("4"), Player::left); }, "has to give a pair", "n = 4");
    expect_error([&] { rules.bounds_hint(at("5"), Player::left); }, "or points, not 'most'",
                 "n = 5");
}

TEST_P(RuleFile, HintsNoPointsUnlessItScores) {
    Rules& rules = load("def moves(n): yield 0\ndef hint_bounds(n): return LOSS, n or DRAW", {"1"});
    EXPECT_EQ(text_of(rules.bounds_hint(at("0"), Player::right)), "-inf..0");
    expect_error([&] { rules.bounds_hint(at("1"), Player::left); }, "SCORING = True", "n = 1");
}

INSTANTIATE_TEST_SUITE_P(Tiers, RuleFile,
                         testing::Values(Tier::bytecode, Tier::quick, Tier::tuned,
                                         Tier::tuned_helper));

}  // namespace
}  // namespace bouton::rules
