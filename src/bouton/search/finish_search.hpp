// Who wins and how soon, from the rules alone: depth first until that runs into a cycle, and by
// retrograde analysis from then on.
#pragma once

#include "bouton/search/negamax.hpp"
#include "bouton/search/retrograde.hpp"
#include "bouton/search/valuations.hpp"

namespace bouton {

template <Ruleset Rules>
class FinishSearch {
public:
    /// Requires a game without scores, in which no move leaves a sum.
    FinishSearch(Rules& rules, Budget& budget)
        : outcomes_(rules, budget), plies_(rules, budget), retrograde_(rules, budget) {}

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
