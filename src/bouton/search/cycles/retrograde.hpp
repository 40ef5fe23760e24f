// Games with cycles: finds all that can be reached, and works back from the ends, on every thread.
// A large game takes about 12 bytes a position. The parts are in retrograde/.
//
// Rules may give up on a position, by throwing GaveUp. The graph is built level by level, so if
// that first happens D moves from the root, it is whole within D - d - 1 moves of a position at
// level d. A finish in that many plies is exact, and the others are not kept.
#pragma once

#include <list>

#include "bouton/game/solver.hpp"
#include "bouton/search/cycles/lookout.hpp"

namespace bouton {

namespace cycles {
class Exploration;
class Solution;
}  // namespace cycles

/// The moves so far are true, but there may be more.
struct GaveUp {};

class Retrograde {
public:
    static constexpr std::uint64_t usual_cheap_bytes = 80 << 20;
    /// Every edge is kept, so the rules are never asked twice about a position.
    static constexpr std::uint64_t all_cheap = ~std::uint64_t{0};

    /// Requires a game without scores, in which no move leaves a sum. It spends time to save memory
    /// only past `cheap_bytes`.
    Retrograde(Rules& rules, Budget& budget, Lookout& lookout,
               std::uint64_t cheap_bytes = usual_cheap_bytes);
    ~Retrograde();

    /// Empty only if the rules gave up.
    std::optional<Finish> finish(Position position, Player mover);
    std::optional<Finish> known(Position position, Player mover) const;
    std::uint64_t stored() const;

private:
    Player side_of(Player mover) const { return rules_.traits().partizan ? mover : Player::left; }
    cycles::Solution& gathered();
    void keep_whole(cycles::Solution solution);
    void keep_exact(cycles::Solution& solution, const cycles::Exploration& exploration);

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    std::uint64_t cheap_bytes_;
    // The first may gather the small ones. Each of the others is packed.
    std::list<cycles::Solution> solved_;
};

}  // namespace bouton
