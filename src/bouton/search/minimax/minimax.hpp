// The one minimax: who wins, how soon, or by how much, for any Rules and on every thread.
//
// The table only saves work. Whatever it evicts is searched again, so an answer never depends on
// the memory or on the threads.
#pragma once

#include <memory>

#include "bouton/game/guarantee.hpp"
#include "bouton/search/cycles/lookout.hpp"

namespace bouton {

/// Without points, `score` is the same as `outcome`, and with them `plies` has no meaning.
enum class Goal : std::uint8_t { outcome, plies, score };

/// For the mover. A forced win or loss is an infinite score, and a draw is 0.
struct Judgement {
    Score score;
    std::uint64_t plies = 0;  ///< If they are the goal: the winner hurries and the loser delays.
};

class Minimax {
public:
    /// Who wins a sum, for the player who moves in it.
    using SumOutcome = std::function<Outcome(Positions)>;

    /// When a long question gets a guide, and how much that is taught (see long_solve.hpp).
    struct Schedule {
        std::uint64_t plain_nodes = 1 << 15;
        std::uint64_t first_lessons =
            160'000;  ///< In positions. Each round has four times as many.
        std::uint64_t nodes_for_a_lesson = 10;
        /// The positions in the table from which a guided search uses a ScratchTable.
        std::uint64_t large_table = 800'000;
        /// A user's bounds are only tested in so many nodes, and used from then on.
        std::uint64_t nodes_without_bounds = 1 << 15;
    };

    struct Task {
        Goal goal = Goal::outcome;
        /// Needed only if a move may leave a sum. It keeps the search to one thread.
        SumOutcome sum_outcome{};
        bool uses_bounds = false;  ///< It relies on Rules::bounds_hint().
        Schedule schedule{};
        /// Its table is to show a strategy afterwards, and so gets every result.
        bool keeps_all = false;
    };

    Minimax(Rules& rules, Task task, Budget& budget, Lookout& lookout);
    Minimax(Rules& rules, Goal goal, Budget& budget, Lookout& lookout)
        : Minimax(rules, Task{.goal = goal}, budget, lookout) {}
    ~Minimax();

    /// Throws Obstacle if it cannot be settled without following a cycle. If it `reports`, then
    /// progress and limits say how far it has come.
    Judgement solve(Position position, Player mover, bool reports = false);
    /// It may take far less than solve(), and throws as that does. The goal cannot be plies.
    bool secures(Position position, Player mover, const Guarantee& guarantee);
    /// The option of its root that the latest search was in when it ended, if it got to any.
    Position last_tried() const;
    /// A win or a loss that the table has, or else a draw.
    Outcome known(Position position, Player mover) const;

    /// The bounds that the table has.
    ScoreRange known_range(Position position, Player mover) const;
    /// Starts fetching the memory for that.
    void prefetch(Position position, Player mover) const;

    /// An entry of the table, for a checkpoint.
    struct Known {
        Position position;
        Player mover = Player::left;
        Word kind = 0;  ///< 1 if the value is a lower bound, 2 if an upper one, and 3 if both.
        std::int64_t value =
            0;  ///< Points; or for a win 2^61, less its plies if they are the goal.
        std::uint64_t work = 0;
    };
    void for_each_known(std::uint64_t most, const std::function<void(const Known&)>& visit) const;
    void learn(const Known& known);

    std::uint64_t stored() const;
    bool has_evicted() const;
    bool was_long() const;

private:
    struct Engines;

    std::unique_ptr<Engines> engines_;
};

}  // namespace bouton
