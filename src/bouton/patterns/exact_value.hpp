// The exact value that a formula is held against.
#pragma once

#include <cstdint>
#include <optional>

#include "bouton/game/game.hpp"
#include "bouton/game/target.hpp"

namespace bouton {

/// 1 or 0 for a win. Empty for a score that is infinite. Throws Unanswerable.
inline std::optional<Integer> exact_value(Target target, Solver& solver, const State& state) {
    if (target == Target::win) {
        return Integer(solver.outcome(state) == Outcome::win ? 1 : 0);
    }
    if (target == Target::grundy) {
        return solver.grundy(state);
    }
    const Score score = solver.score(state);
    return score.finite() ? std::optional(score.points()) : std::nullopt;
}

}  // namespace bouton
