// Games with cycles: builds the graph of all that can be reached, and has GameGraph solve it.
//
// Rules may give up on a position, by throwing GaveUp. The graph is built level by level, so if
// that first happens D moves from the root, it is whole within D - d - 1 moves of a position at
// level d. A finish in that many plies is exact, and the others are not kept.
#pragma once

#include "bouton/search/cycles/game_graph.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

/// The moves so far are true, but there may be more.
struct GaveUp {};

class Retrograde {
public:
    /// Requires a game without scores, in which no move leaves a sum.
    Retrograde(Rules& rules, Budget& budget, Lookout& lookout)
        : rules_(rules),
          budget_(budget),
          lookout_(lookout),
          solved_{PositionTable(budget), PositionTable(budget)} {}

    /// Empty only if the rules gave up.
    std::optional<Finish> finish(Position position, Player mover);
    std::optional<Finish> known(Position position, Player mover) const;
    std::uint64_t stored() const { return solved_[0].size() + solved_[1].size(); }

private:
    class Exploration;

    std::size_t side_of(Player mover) const {
        return rules_.traits().partizan ? static_cast<std::size_t>(mover) : 0;
    }

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    std::array<PositionTable, 2> solved_;  // three times the plies, plus 2 more than the outcome
};

}  // namespace bouton
