// Answers a SolveRequest in a game that is already open.
#pragma once

#include "bouton/api/solve.hpp"
#include "bouton/base/budget.hpp"
#include "bouton/game/game.hpp"

namespace bouton {

/// Throws InputError.
State state_for(const SolveRequest& request, Game& game);

std::vector<Diagram> diagrams_in(Game& game, const State& state);

Answer answer_for(const SolveRequest& request, Game& game, Budget& budget);

}  // namespace bouton
