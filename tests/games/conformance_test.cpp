// What every built-in game must satisfy, in every position that its example can reach.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "bouton/games/built_in.hpp"
#include "bouton/solve/open_game.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

constexpr std::size_t all_plays = 1'000'000;

class Conformance : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const BuiltIn entry = built_in_game(GetParam());
        for (const BuiltIn::Parameter& parameter : entry.parameters) {
            settings_.emplace_back(parameter.name, parameter.example);
        }
        family_ = built_in_family(entry, false, budget_);
        game_ = &family_->with(settings_);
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
        std::vector<Solver*> list{&game_->search(Method::search),
                                  game_->has_shortcuts() ? &game_->search() : game_->theorem()};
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
    Settings settings_;
    std::unique_ptr<Family> family_;
    Game* game_ = nullptr;
    std::vector<State> states_;
};

TEST_P(Conformance, EveryAnswerFollowsFromTheMoves) {
    for (Solver* const solver : solvers()) {
        for (const State& state : states_) {
            SCOPED_TRACE(game_->describe(state));
            const Score top = worth(*solver, state);
            ASSERT_EQ(top, worth(game_->search(Method::search), state));
            std::set<std::string> best;
            std::size_t winning = 0;
            for (const Play& play : game_->plays(state, all_plays)) {
                const Score value = worth(*solver, state, play);
                ASSERT_LE(value, top);
                winning += value.outcome() == Outcome::win ? 1U : 0U;
                if (value == top && (game_->traits().scoring || top.outcome() != Outcome::loss)) {
                    best.insert(game_->describe_move(state, play));
                }
            }
            const Choices choices = solver->choices(state, all_plays);
            std::set<std::string> listed;
            for (const Play& play : choices.first_best) {
                listed.insert(game_->describe_move(state, play));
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
            ASSERT_TRUE(names.insert(game_->describe_move(state, play)).second);
        }
        if (solvers().size() > 1) {
            ASSERT_FALSE(game_->explain(state, *solvers()[1], 2).empty());
        }
    }
}

/// A position as one word, and as a shell would split it.
std::array<std::vector<std::string>, 2> words_for(const std::string& text) {
    std::istringstream stream(text);
    return {{{text}, {std::istream_iterator<std::string>(stream), {}}}};
}

/// The positions of some games in which the players move in any order.
std::vector<State> random_states(Game& game, const State& start) {
    Random random(1);
    std::vector<State> states;
    for (int round = 0; round < 3; ++round) {
        for (State state = start;;) {
            states.push_back(state);
            state.mover = random.below(2) == 0 ? Player::left : Player::right;
            if (game.plays(state, 1).empty()) {
                state.mover = opponent(state.mover);
            }
            const std::vector<Play> plays = game.plays(state, all_plays);
            if (plays.empty()) {
                break;
            }
            state = after(state, plays[random.below(plays.size())]);
        }
    }
    return states;
}

void expect_to_read_back(Game& game, const std::vector<State>& states) {
    for (const State& state : states) {
        const std::string text = game.describe(state);
        SCOPED_TRACE(text);
        for (const std::vector<std::string>& words : words_for(text)) {
            ASSERT_EQ(game.read_position(words), state.parts);
        }
        for (const Play& play : game.plays(state, 3)) {
            const std::string order = game.describe_move(state, play);
            if (const std::size_t at = order.find(", leaving "); at != std::string::npos) {
                ASSERT_EQ(order.substr(at), ", leaving " + game.describe(after(state, play)));
            }
        }
    }
}

TEST_P(Conformance, PositionsReadBack) {
    expect_to_read_back(*game_, states_);
    const BuiltIn entry = built_in_game(GetParam());
    if (game_->has_shortcuts()) {
        const auto family =
            built_in_family(built_in_game("impartial-" + GetParam()), false, budget_);
        Game& variant = family->with(settings_);
        State start{.parts = variant.read_position(entry.example_position)};
        const std::vector<Literal> copy = start.parts;
        start.parts.insert(start.parts.end(), copy.begin(), copy.end());
        expect_to_read_back(variant, random_states(variant, start));
    }
}

/// The position and its first moves, in words.
std::vector<std::string> outline_of(Game& game, State state) {
    std::vector<std::string> lines{game.describe(state)};
    for (const Player mover : {Player::left, Player::right}) {
        state.mover = mover;
        lines.emplace_back();
        for (const Play& play : game.plays(state, 8)) {
            lines.push_back(game.describe_move(state, play));
        }
    }
    return lines;
}

TEST_P(Conformance, SummandsReadBack) {
    std::string call = GetParam() + "(";
    std::ranges::replace(call, '-', '_');
    for (const std::string& word : built_in_game(GetParam()).example_position) {
        call += '"' + word + "\",";
    }
    for (const auto& [name, value] : settings_) {
        call += fmt::format("\"{}={}\",", name, value);
    }
    call.back() = ')';
    if (game_->traits().scoring) {
        ASSERT_THROW(open({call}, budget_)->with({}), InputError);
        return;
    }
    for (const std::string& sum :
         {"-" + call, fmt::format("{{1*|v}} - impartial_{0} + *2 + {0}", call)}) {
        const auto family = open({sum}, budget_);
        Game& game = family->with({});
        for (const State& state : random_states(game, {.parts = game.read_position({})})) {
            const auto again = open({game.describe(state)}, budget_);
            Game& read = again->with({});
            ASSERT_EQ(outline_of(read, {.parts = read.read_position({})}), outline_of(game, state));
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
