// Each theorem against the search, on random positions and over the parameters; and far out, where
// no search reaches, that its winning moves are moves and win.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "bouton/games/built_in.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

using Words = std::vector<std::string>;

struct Trial {
    std::string game;
    Settings settings;
    std::size_t numbers;  // in a position, in groups
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::size_t group = 1;
    bool misere = false;
};

std::ostream& operator<<(std::ostream& out, const Trial& trial) {
    return out << trial.game << (trial.settings.empty() ? "" : "," + trial.settings[0].second)
               << "," << trial.numbers << (trial.misere ? ",misere" : "");
}

class Theorem : public testing::TestWithParam<Trial> {
protected:
    template <class Draw>
    State position(Draw draw) {
        Words words;
        for (std::size_t i = 0; i < GetParam().numbers; ++i) {
            if (i % GetParam().group == 0) {
                words.emplace_back();
            }
            const bool is_ground = GetParam().game == "green-hackenbush" && i == 0;
            words.back() +=
                (i % GetParam().group == 0 ? "" : ",") + (is_ground ? "0" : draw().to_string());
        }
        return {.parts = game_.read_position(words)};
    }

    std::set<std::string> names_of(const State& state, const std::vector<Play>& plays) {
        std::set<std::string> names;
        for (const Play& play : plays) {
            names.insert(game_.describe_move(state, play));
        }
        return names;
    }

    Random random_{1};
    Budget budget_;
    std::unique_ptr<Family> family_ =
        built_in_family(built_in_game(GetParam().game), GetParam().misere, budget_);
    Game& game_ = family_->with(GetParam().settings);
    Solver& theorem_ = *game_.theorem();
};

TEST_P(Theorem, AgreesWithTheSearch) {
    constexpr std::size_t all = 1'000'000;
    // So that a period, if there is one, is proved early and then has to be used.
    if (game_.signature(false).names == Words{"n"} && GetParam().most > 100 &&
        !GetParam().game.starts_with('g')) {
        theorem_.outcome({.parts = {Literal::of(10'000)}});
    }
    for (int i = 0; i < 40; ++i) {
        const State state =
            position([&] { return Integer(random_.between(GetParam().least, GetParam().most)); });
        SCOPED_TRACE(game_.describe(state));
        Solver& search = game_.search();
        if (game_.traits().scoring) {
            ASSERT_EQ(theorem_.score(state), search.score(state));
            ASSERT_EQ(theorem_.totals(state), search.totals(state));
        } else if (game_.traits().has_grundy_values() && theorem_.covers(state, Target::grundy)) {
            ASSERT_EQ(theorem_.grundy(state), search.grundy(state));
        }
        ASSERT_EQ(theorem_.outcome(state), search.outcome(state));
        const Choices expected = search.choices(state, all);
        const std::set<std::string> best = names_of(state, expected.first_best);
        for (const std::size_t most : {all, std::size_t{2}}) {
            const Choices found = theorem_.choices(state, most);
            ASSERT_EQ(found.winning, expected.winning);
            ASSERT_EQ(names_of(state, found.first_best).size(), std::min(most, best.size()));
            ASSERT_TRUE(std::ranges::includes(best, names_of(state, found.first_best)));
        }
        const std::optional<Play> play = theorem_.best_play(state);
        const std::set<std::string> allowed =
            best.empty() ? names_of(state, game_.plays(state, all)) : best;
        ASSERT_TRUE(play ? allowed.contains(game_.describe_move(state, *play)) : allowed.empty());
        ASSERT_FALSE(game_.explain(state, theorem_, 3).empty());
    }
}

const auto trials = testing::Values(
    Trial{"nim", {}, 4, 0, 3, 1, true}, Trial{"bash", {{"m", "3"}}, 3, 0, 9, 1, true},
    Trial{"subtraction", {{"s", "2,5,7"}}, 3, 0, 400},
    Trial{"subtraction", {{"s", "2,4,7"}}, 3, 0, 20, 1, true},
    Trial{"subtraction", {{"s", "squares"}}, 1, 0, 100},
    Trial{"subtraction", {{"s", "primes"}}, 2, 0, 100},
    Trial{"subtraction", {{"s", "primes"}}, 3, 0, 16, 1, true},
    Trial{"all-but", {{"s", "1,8,9"}}, 2, 0, 400},
    Trial{"all-but", {{"s", "2,3"}}, 3, 0, 12, 1, true}, Trial{"kayles", {}, 2, 0, 500},
    Trial{"subtraction", {{"s", "powers-of-4"}}, 2, 0, 300},
    Trial{"subtraction", {{"s", "powers-of-3"}}, 2, 0, 40, 1, true},
    Trial{"subtraction", {{"s", "powers-of-2"}}, 2, 0, 40, 1, true},
    Trial{"dawson-chess", {}, 1, 0, 500}, Trial{"4.7", {}, 2, 0, 300}, Trial{"0.15", {}, 2, 0, 200},
    Trial{"0.3F", {}, 2, 0, 101}, Trial{"0.B", {}, 2, 0, 101}, Trial{"grundy", {}, 2, 0, 200},
    Trial{"lasker", {}, 1, 0, 300}, Trial{"lasker", {}, 3, 0, 70},
    Trial{"moore", {{"k", "1"}}, 3, 0, 7}, Trial{"moore", {{"k", "2"}}, 4, 0, 7},
    Trial{"moore", {{"k", "3"}}, 5, 0, 3}, Trial{"staircase", {}, 4, 0, 3},
    Trial{"wythoff", {}, 2, 0, 40}, Trial{"fibonacci", {}, 1, 0, 60},
    Trial{"fibonacci", {}, 2, 0, 40}, Trial{"euclid", {}, 2, 0, 200}, Trial{"row", {}, 14, -9, 9},
    Trial{"coins", {{"rule", "twins"}}, 3, 0, 7}, Trial{"coins", {{"rule", "turtles"}}, 3, 1, 8},
    Trial{"coins", {{"rule", "mock-turtles"}}, 3, 0, 7},
    Trial{"coins", {{"rule", "ruler"}}, 3, 1, 8},
    Trial{"coins", {{"rule", "twins,twins"}}, 4, 0, 3, 2},
    Trial{"coins", {{"rule", "ruler,mock-turtles"}}, 4, 1, 2, 2},
    Trial{"coins", {{"rule", "turtles,ruler,turtles"}}, 6, 1, 2, 3},
    Trial{"green-hackenbush", {}, 16, 0, 6, 2});

INSTANTIATE_TEST_SUITE_P(Small, Theorem, trials);

class FarTheorem : public Theorem {};

TEST_P(FarTheorem, LeavesTheOpponentALoss) {
    int wins = 0;
    for (int i = 0; i < 20; ++i) {
        const State state = position([&] { return random_.of_bits(70 + random_.below(10)) + 1; });
        const std::optional<Play> play = theorem_.best_play(state);
        if (theorem_.outcome(state) == Outcome::win) {
            ASSERT_TRUE(play && theorem_.outcome(after(state, *play)) == Outcome::loss)
                << game_.describe(state);
            ++wins;
        }
    }
    EXPECT_GT(wins, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Large, FarTheorem,
    testing::Values(Trial{"kayles", {}, 2}, Trial{"0.3F", {}, 3}, Trial{"0.8", {}, 2},
                    Trial{"0.B", {}, 2}, Trial{"all-but", {{"s", "1,8,9"}}, 2},
                    Trial{"lasker", {}, 3}, Trial{"moore", {{"k", "3"}}, 9},
                    Trial{"staircase", {}, 5}, Trial{"wythoff", {}, 2}, Trial{"fibonacci", {}, 1},
                    Trial{"euclid", {}, 2},
                    Trial{"coins", {{"rule", "mock-turtles,twins,turtles"}}, 6, 0, 0, 3}));

}  // namespace
}  // namespace bouton
