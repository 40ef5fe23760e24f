// Proves wins and losses in a game that may be infinite, by giving every move its turn.
//
// A position is won if one move leads to a lost one, and lost if all its moves have been listed and
// lead to won ones. A *sweep* expands part of the graph of play, and passes each such result back
// as soon as it is found. What it leaves open stays unknown, so a result is never wrong.
//
// The sweep that takes the nearest positions first finds every finite proof, given enough steps.
// The others find a long one where the graph widens too fast for that.
#pragma once

#include <cstdint>
#include <optional>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/search/cycles/arena.hpp"
#include "bouton/search/cycles/contrary_search.hpp"
#include "bouton/search/cycles/retrograde.hpp"

namespace bouton {

/// An Arena as a ruleset that gives up on a position: if the steps have run out, or if its moves
/// are too many, too slow or faulty. The answer may not depend on that position at all.
class RationedRules {
public:
    RationedRules(Arena arena, Budget& budget)
        : arena_(std::move(arena)), budget_(budget), listed_(&budget) {}

    /// A step is one move of a small position.
    void allow(std::int64_t steps, std::int64_t most_for_a_position) {
        steps_ = steps;
        most_for_a_position_ = most_for_a_position;
    }
    bool has_steps() const { return steps_ > 0; }
    Bulk bulk_of(Key position);
    const Arena& arena() const { return arena_; }

    const Traits& traits() const { return arena_.traits; }
    /// Of the position whose moves were listed last, if it had none.
    Score result(Key /*position*/, Player /*mover*/) const { return stuck_; }

    /// Returns false too if it gave up, perhaps after some moves. Not re-entrant.
    template <class Visitor>
    bool moves(Key position, Player mover, Visitor& visit) {
        const bool is_whole = list(position, mover);
        for (const Listed& one : listed_) {
            if (!visit(Move{.parts = {&one.next, 1}, .ending = one.ending, .again = one.again})) {
                return false;
            }
        }
        return is_whole;
    }

private:
    struct Listed {
        Key next;
        std::optional<Outcome> ending;
        bool again;
    };

    bool list(Key position, Player mover);

    Arena arena_;
    Budget& budget_;
    BudgetVector<Listed> listed_;
    Score stuck_;
    std::int64_t steps_ = 0;
    std::int64_t most_for_a_position_ = 0;
};

class FairSearch {
public:
    struct Proof {
        Outcome outcome = Outcome::draw;  ///< For the mover. A draw stands for no proof.
        /// It rests only on proofs of a lower rank. Those of the plain searches have rank 0.
        std::uint64_t rank = 0;
    };

    /// About the most memory that a step takes while a call lasts.
    static constexpr std::uint64_t bytes_for_a_step = 48;

    FairSearch(Arena arena, Budget& budget);

    /// Each works for about so many steps, and returns whether it has settled the position. A
    /// ContrarySearch gets `probed` positions besides.
    bool seek_proof(Key position, Player mover, std::int64_t steps, std::int64_t probed);
    /// Requires a game without scores.
    bool seek_finish(Key position, Player mover, std::int64_t steps);

    Proof proof(Key position, Player mover) const {
        return proof_of(coding_.node(position, mover));
    }
    std::optional<Finish> finish(Key position, Player mover) const {
        return levels_.known(position, mover);
    }

    std::uint64_t stored() const { return proofs_.size() + contrary_.stored() + levels_.stored(); }

private:
    class Sweep;

    Proof proof_of(Node node) const;

    Budget& budget_;
    RationedRules rules_;
    NodeCoding coding_;
    CodeTable proofs_;  // twice the rank, and 1 for a win
    std::uint64_t ranks_ = 0;
    ContrarySearch contrary_;
    Lookout unposted_;
    Retrograde<RationedRules> levels_;
};

}  // namespace bouton
