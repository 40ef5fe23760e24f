// A user's hint_bounds as one thread of Minimax uses them.
//
// A search does without them at first, and holds them against each of its results, so a small game
// never rests on them. Later the leading thread holds them against its larger results, and has a
// share of those that it relies on put to a BoundsAudit.
#pragma once

#include "bouton/search/minimax/bounds_audit.hpp"
#include "bouton/search/minimax/minimax_table.hpp"

namespace bouton {

template <class Valuation>
class HintedBounds {
public:
    using Value = typename Valuation::Value;

    HintedBounds(Rules& rules, const Minimax::Task& task, Budget& budget)
        : rules_(rules),
          audit_(rules, budget),
          hurries_(task.goal == Goal::plies),
          is_leader_(task.uses_bounds),
          probation_(task.schedule.nodes_without_bounds) {}

    /// Makes this a helper's.
    void follow(const HintedBounds& leader) {
        is_leader_ = false;
        is_trusted_ = leader.is_trusted_;
    }
    bool is_trusted() const { return is_trusted_; }
    bool is_on_probation() const { return is_leader_ && !is_trusted_; }

    /// What they say, if that settles the window. They say nothing of plies.
    [[gnu::noinline]] Bound<Value> settle(Position position, Player mover,
                                          const Window<Value>& window) {
        const ScoreRange claim = rules_.bounds_hint(position, mover);
        Value least = Valuation::final(claim.least);
        Value most = Valuation::final(claim.most);
        if (hurries_) {
            least = std::min(least, Value{});
            most = std::max(most, Value{});
        }
        if (least != most && least < window.beta && most > window.alpha) {
            return {};
        }
        if (is_leader_) {
            audit_.sample(position, mover, claim);
        }
        if (least == most) {
            return {least, Bound<Value>::exact};
        }
        return least >= window.beta ? Bound<Value>{least, Bound<Value>::at_least}
                                    : Bound<Value>{most, Bound<Value>::at_most};
    }

    /// Call it for each result of the search. Throws InputError.
    void see(Position position, Player mover, const Bound<Value>& found, std::uint64_t work) {
        if (is_leader_ && (!is_trusted_ || work >= least_compared)) [[unlikely]] {
            audit_.compare(position, mover, MinimaxTable<Valuation>::range_of(found));
            is_trusted_ = ++compared_ >= probation_;
        }
    }

private:
    static constexpr std::uint64_t least_compared = 16;

    Rules& rules_;
    BoundsAudit audit_;
    bool hurries_;
    bool is_leader_;  // and there are bounds
    bool is_trusted_ = false;
    std::uint64_t probation_;
    std::uint64_t compared_ = 0;
};

}  // namespace bouton
