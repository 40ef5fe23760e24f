// The one minimax: who wins, how soon, or by how much, for any Rules and on every thread.
//
// The table only saves work. Whatever it evicts is searched again, so an answer never depends on
// the memory or on the threads.
#pragma once

#include <memory>

#include "bouton/search/cycles/lookout.hpp"

namespace bouton {

/// Without points, `score` is the same as `outcome`, and with them `plies` has no meaning.
enum class Goal : std::uint8_t { outcome, plies, score };

/// For the mover. A forced win or loss is an infinite score, and a draw is 0.
struct Verdict {
    Score score;
    std::uint64_t plies = 0;  ///< If they are the goal: the winner hurries and the loser delays.
};

class Minimax {
public:
    /// Who wins a sum, for the player who moves in it.
    using SumOutcome = std::function<Outcome(Positions)>;

    /// `sum_outcome` is needed only if a move may leave a sum. It keeps the search to one thread.
    Minimax(Rules& rules, Goal goal, Budget& budget, Lookout& lookout, SumOutcome sum_outcome = {});
    ~Minimax();

    /// Throws Obstacle if it cannot be settled without following a cycle.
    Verdict solve(Position position, Player mover);
    /// A win or a loss that the table has, or else a draw.
    Outcome known(Position position, Player mover) const;

    std::uint64_t stored() const;
    bool has_evicted() const;

private:
    struct Engines;

    std::unique_ptr<Engines> engines_;
};

}  // namespace bouton
