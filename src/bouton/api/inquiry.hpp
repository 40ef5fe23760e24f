// One position of one game, and the questions that are put about it.
#pragma once

#include <string>
#include <vector>

#include "bouton/api/solve.hpp"
#include "bouton/core/budget.hpp"
#include "bouton/core/game.hpp"

namespace bouton {

class Inquiry {
public:
    Inquiry(Game& game, State state, Method method, std::size_t max_moves, Budget& budget);

    Game& game() { return *game_; }
    const State& state() const { return state_; }
    const Traits& traits() const { return traits_; }
    Budget& budget() { return budget_; }
    std::size_t max_moves() const { return max_moves_; }

    /// The solver that the request's method allows.
    Solver& solver();
    /// For the questions that no theorem answers.
    Solver& search();
    bool uses_theorem() const { return theorem_ != nullptr; }
    /// Completes "Proved by ...", for the solvers that were used.
    std::string method() const;

    /// Computed once.
    const Choices& choices();

    /// "first" and "second" in an impartial game.
    std::string name_of(Player player) const;
    /// The same, to start a sentence: "The first player", "Alice".
    std::string subject(Player player) const;

private:
    Budget& budget_;
    Game* game_;
    Traits traits_;
    State state_;
    std::size_t max_moves_;
    Solver* theorem_;
    bool used_theorem_ = false;
    bool used_search_ = false;
    std::optional<Choices> choices_;
};

}  // namespace bouton
