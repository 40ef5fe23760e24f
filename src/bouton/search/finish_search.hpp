// Who wins and how soon, from the rules alone: depth first until that runs into a cycle, and by
// retrograde analysis from then on.
#pragma once

#include "bouton/search/minimax/minimax.hpp"
#include "bouton/search/cycles/retrograde.hpp"
#include "bouton/search/minimax/valuations.hpp"

namespace bouton {

template <Ruleset Rules>
class FinishSearch {
public:
    /// Requires a game without scores, in which no move leaves a sum.
    FinishSearch(Rules& rules, Budget& budget, Lookout& lookout)
        : outcomes_(rules, budget, lookout),
          plies_(rules, budget, lookout),
          retrograde_(rules, budget, lookout) {}

    Outcome outcome(Key position, Player mover) {
        if (!cyclic_) {
            try {
                return outcomes_.value(position, mover);
            } catch (const Cycle&) {
                cyclic_ = true;
            }
        }
        return retrograde_.finish(position, mover).outcome;
    }

    Finish finish(Key position, Player mover) {
        if (!cyclic_) {
            try {
                return PliesValuation::finish_of(plies_.value(position, mover));
            } catch (const Cycle&) {
                cyclic_ = true;
            }
        }
        return retrograde_.finish(position, mover);
    }

    /// A win or a loss that outcome() has met, or else a draw.
    Outcome known(Key position, Player mover) const {
        return outcomes_.known(position, mover)
            .value_or(retrograde_.known(position, mover).value_or(Finish()).outcome);
    }

    bool met_a_cycle() const { return cyclic_; }
    std::uint64_t stored() const {
        return outcomes_.stored() + plies_.stored() + retrograde_.stored();
    }

private:
    Negamax<Rules, OutcomeValuation> outcomes_;
    Negamax<Rules, PliesValuation> plies_;
    Retrograde<Rules> retrograde_;
    bool cyclic_ = false;
};

}  // namespace bouton
