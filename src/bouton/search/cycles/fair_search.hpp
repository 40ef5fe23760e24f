// Proves wins and losses in a game that may be infinite, by giving every move its turn.
//
// A position is won if one move leads to a lost one, and lost if all its moves have been listed and
// lead to won ones. A *sweep* expands part of the graph of play, and passes each such result back
// as soon as it is found. What it leaves open stays unknown, so a result is never wrong.
//
// The sweep that takes the nearest positions first finds every finite proof, given enough steps.
// The others find a long one where the graph widens too fast for that.
//
// A *probe* is the plain minimax once more, with the last move of each position tried first. Where
// the plain one is lost in an endless line a probe is likely not to be, and it can hold a far
// larger proof than a sweep can.
#pragma once

#include "bouton/search/cycles/retrograde.hpp"
#include "bouton/search/minimax/minimax.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

class FairSearch {
public:
    struct Proof {
        Outcome outcome = Outcome::draw;  ///< For the mover. A draw stands for no proof.
        /// It rests only on proofs of a lower rank. Those of the plain searches have rank 0.
        std::uint64_t rank = 0;
    };
    /// A win or a loss that the plain searches have proved, or else a draw.
    using Known = std::function<Outcome(Position, Player)>;

    /// About the most memory that a step takes while a call lasts.
    static constexpr std::uint64_t bytes_for_a_step = 64;

    /// Requires rules in which no move leaves a sum.
    FairSearch(Rules& rules, Known known, Budget& budget);
    ~FairSearch();

    /// Each works for about so many steps, and returns whether it has settled the position. The
    /// probes get `probed` positions besides. A step is one move of a small position.
    bool seek_proof(Position position, Player mover, std::int64_t steps, std::int64_t probed);
    /// Requires a game without scores.
    bool seek_finish(Position position, Player mover, std::int64_t steps);

    Proof proof(Position position, Player mover) const;
    std::optional<Finish> finish(Position position, Player mover) const {
        return levels_.known(position, mover);
    }
    std::uint64_t stored() const;

private:
    class RationedRules;
    class ReversedRules;
    class Sweep;

    std::size_t side_of(Player mover) const;
    void probe(Position position, Player mover, std::int64_t positions);

    Budget& budget_;
    Known known_;
    std::unique_ptr<RationedRules> rules_;
    std::unique_ptr<ReversedRules> reversed_;
    std::array<PositionTable, 2> proofs_;  // twice the rank, and 1 for a win
    std::uint64_t ranks_ = 0;
    Lookout unposted_;
    Minimax probes_;
    Retrograde levels_;
};

}  // namespace bouton
