// What every built-in game must satisfy, in every position that its example can reach.
#include <gtest/gtest.h>

#include <algorithm>

#include <set>

#include "bouton/games/built_in.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

constexpr std::size_t all_plays = 1'000'000;

class Conformance : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const BuiltIn entry = built_in_game(GetParam());
        Settings settings;
        for (const BuiltIn::Parameter& parameter : entry.parameters) {
            settings.emplace_back(parameter.name, parameter.example);
        }
        family_ = built_in_family(entry, false, budget_);
        game_ = &family_->open(settings);
        const std::vector<Literal> parts = game_->read_position(entry.example_position);
        states_ = {{.parts = parts, .mover = Player::left},
                   {.parts = parts, .mover = Player::right}};
        for (std::size_t i = 0; i < states_.size(); ++i) {
            for (const Play& play : game_->plays(states_[i], all_plays)) {
                if (!play.ending && std::ranges::count(states_, after(states_[i], play)) == 0) {
                    states_.push_back(after(states_[i], play));
                }
            }
        }
    }

    std::vector<Solver*> solvers() {
        std::vector<Solver*> list{&game_->search(), game_->theorem()};
        std::erase(list, nullptr);
        return list;
    }

    Score worth(Solver& solver, const State& state) {
        return game_->traits().scoring ? solver.score(state) : Score(solver.outcome(state));
    }

    Score worth(Solver& solver, const State& state, const Play& play) {
        const Score rest = play.ending ? Score(*play.ending) : worth(solver, after(state, play));
        return (play.ending || play.again ? rest : -rest) + play.points;
    }

    Budget budget_;
    std::unique_ptr<Family> family_;
    Game* game_ = nullptr;
    std::vector<State> states_;
};

TEST_P(Conformance, EveryAnswerFollowsFromTheMoves) {
    for (Solver* const solver : solvers()) {
        for (const State& state : states_) {
            SCOPED_TRACE(game_->describe(state));
            const Score top = worth(*solver, state);
            ASSERT_EQ(top, worth(game_->search(), state));
            std::set<std::string> best;
            std::size_t winning = 0;
            for (const Play& play : game_->plays(state, all_plays)) {
                const Score value = worth(*solver, state, play);
                ASSERT_LE(value, top);
                winning += value.outcome() == Outcome::win ? 1U : 0U;
                if (value == top && (game_->traits().scoring || top.outcome() != Outcome::loss)) {
                    best.insert(game_->describe(state, play));
                }
            }
            const Choices choices = solver->choices(state, all_plays);
            std::set<std::string> listed;
            for (const Play& play : choices.first_best) {
                listed.insert(game_->describe(state, play));
            }
            ASSERT_EQ(listed, best);
            ASSERT_EQ(choices.best, best.size());
            ASSERT_EQ(choices.winning, winning);
            const std::optional<Play> play = solver->best_play(state);
            ASSERT_EQ(play.has_value(), !game_->plays(state, 1).empty());
            ASSERT_TRUE(!play || worth(*solver, state, *play) == top);
        }
    }
}

TEST_P(Conformance, ValuesAndTotalsAreConsistent) {
    for (Solver* const solver : solvers()) {
        for (const State& state : states_) {
            if (game_->traits().has_grundy_values() && solver->covers(state, Target::grundy)) {
                std::set<Integer> options;
                for (const Play& play : game_->plays(state, all_plays)) {
                    options.insert(solver->grundy(after(state, play)));
                }
                Integer mex;
                while (options.contains(mex)) {
                    mex += 1;
                }
                ASSERT_EQ(solver->grundy(state), mex) << game_->describe(state);
            } else if (game_->traits().scoring) {
                const auto totals = solver->totals(state);
                ASSERT_TRUE(totals);
                ASSERT_EQ((*totals)[0] - (*totals)[1], solver->score(state).points());
            }
        }
    }
}

TEST_P(Conformance, MovesHaveDistinctNamesAndPositionsAnExplanation) {
    for (const State& state : states_) {
        std::set<std::string> names;
        for (const Play& play : game_->plays(state, all_plays)) {
            ASSERT_TRUE(names.insert(game_->describe(state, play)).second);
        }
        if (game_->theorem() != nullptr) {
            ASSERT_FALSE(game_->explain(state, *game_->theorem(), 2).empty());
        }
    }
}

std::vector<std::string> names_of_games() {
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        names.push_back(game.name);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Conformance, testing::ValuesIn(names_of_games()));

}  // namespace
}  // namespace bouton
