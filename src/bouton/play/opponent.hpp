// The solver as a player.
#pragma once

#include <span>

#include "bouton/solve/analysis.hpp"

namespace bouton {

struct MoveChoice {
    std::vector<Play> plays;
    bool complete = true;
};

/// Every move of a position; but of a part that has more, the first `most_of_a_part`.
MoveChoice moves_of(Game& game, const State& state, std::size_t most_of_a_part = 10'000);

/// In a game on heaps, the legal moves that take or leave one of these numbers.
std::vector<Play> moves_with(Game& game, const State& state, std::span<const std::string> numbers);

/// A move that keeps the best result. It wins by the shortest way where play could go in circles,
/// and loses by the longest where a search finds that within `patience`. Requires some move.
Play perfect_move(Analysis& analysis, bool has_repeated, Budget::Clock::duration patience);

bool is_same_move(const Play& a, const Play& b);

}  // namespace bouton
