#include "bouton/api/opponent.hpp"

#include <algorithm>

namespace bouton {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_weighed = 200;

/// Runs work that the move can do without.
template <class Work>
void try_for(Inquiry& inquiry, Budget::Clock::duration allowance, Work work) {
    try {
        inquiry.attempt(allowance, work);
    } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): there is a move without it
    }
}

/// Failing a search, the game is likely to last where the most moves are left.
void keep_most_moves(Inquiry& inquiry, std::optional<Play>& chosen) {
    std::size_t most = 0;
    for (const Play& play : inquiry.game().plays(inquiry.state(), most_weighed)) {
        const std::size_t left =
            play.ending ? 0 : moves_of(inquiry.game(), after(inquiry.state(), play)).plays.size();
        if (left > most) {
            most = left;
            chosen = play;
        }
    }
}

}  // namespace

MoveChoice moves_of(Game& game, const State& state) {
    MoveChoice choice;
    for (std::size_t part = 0; part < state.parts.size(); ++part) {
        std::vector<Play> plays = game.plays({.parts = {state.parts[part]}, .mover = state.mover},
                                             MoveChoice::most_of_a_part + 1);
        if (plays.size() > MoveChoice::most_of_a_part) {
            plays.pop_back();
            choice.complete = false;
        }
        for (Play& play : plays) {
            play.part = part;
            choice.plays.push_back(std::move(play));
        }
    }
    return choice;
}

Play perfect_move(Inquiry& inquiry, bool has_repeated) {
    const State& state = inquiry.state();
    const Outcome outcome = inquiry.solver().outcome(state);
    std::optional<Play> play;
    if (!inquiry.traits().scoring && outcome == Outcome::win && has_repeated) {
        play = inquiry.search().fastest_play(state);
    } else if (!inquiry.traits().scoring && outcome == Outcome::loss) {
        try_for(inquiry, 2s, [&] { play = inquiry.search().fastest_play(state); });
        if (!play) {
            try_for(inquiry, 500ms, [&] { keep_most_moves(inquiry, play); });
        }
    }
    play = play ? play : inquiry.solver().best_play(state);
    return play ? *play : inquiry.game().plays(state, 1).at(0);
}

bool is_same_move(const Play& a, const Play& b) {
    return a.part == b.part && a.into == b.into && a.ending == b.ending && a.points == b.points &&
           a.again == b.again;
}

}  // namespace bouton
