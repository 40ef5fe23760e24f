// Scores from the rules alone: in machine words while they fit, and exactly in any case.
#pragma once

#include <optional>

#include "bouton/search/minimax/minimax.hpp"
#include "bouton/search/minimax/valuations.hpp"

namespace bouton {

template <Ruleset Rules>
class ScoreSearch {
public:
    ScoreSearch(Rules& rules, Budget& budget, Lookout& lookout)
        : small_(std::in_place, rules, budget, lookout),
          large_(rules, budget, lookout, ScoreValuation(budget)) {}

    /// Throws Cycle.
    Score score(Key position, Player mover) {
        if (small_) {
            try {
                return SmallScoreValuation::score_of(small_->value(position, mover));
            } catch (const ScoreTooLarge&) {
                small_.reset();
            }
        }
        return large_.value(position, mover);
    }

    std::uint64_t stored() const { return small_ ? small_->stored() : large_.stored(); }

private:
    std::optional<Negamax<Rules, SmallScoreValuation>> small_;
    Negamax<Rules, ScoreValuation> large_;
};

}  // namespace bouton
