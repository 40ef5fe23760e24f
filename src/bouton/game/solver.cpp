#include "bouton/game/solver.hpp"

#include <stdexcept>

namespace bouton {

State after(State state, const Play& play) {
    const auto at = state.parts.erase(state.parts.begin() + static_cast<std::ptrdiff_t>(play.part));
    state.parts.insert(at, play.into.begin(), play.into.end());
    state.mover = play.again ? state.mover : opponent(state.mover);
    return state;
}

Integer Solver::grundy(const State& /*state*/) {
    throw std::logic_error("this solver has no Grundy values");
}

Valued Solver::value(const State& /*state*/) {
    throw std::logic_error("this solver has no values");
}

Score Solver::score(const State& /*state*/) { throw std::logic_error("this solver has no scores"); }

Finish Solver::finish(const State& /*state*/) {
    throw std::logic_error("this solver does not count plies");
}

std::optional<Play> Solver::fastest_play(const State& /*state*/) {
    throw std::logic_error("this solver does not count plies");
}

std::optional<std::array<Integer, 2>> Solver::totals(const State& /*state*/) {
    throw std::logic_error("this solver has no scores");
}

}  // namespace bouton
