// How much the owner, who plays `along`, likes a Domineering board, for the order of the moves.
//
// The weights were found by trial, for the fewest nodes on boards of 8x8 and 9x9. They favour safe
// moves, and moves that would wall off one or two lines. Long straight walls count against a board,
// which sends play to the corners.
#pragma once

#include "bouton/game/estimate.hpp"
#include "bouton/games/boards/bits.hpp"

namespace bouton::boards {

template <class Bits, class Along, class Across>
std::int64_t appeal_of(const Bits& cells, Along along, Across across) {
    // A move is known by its first cell. This counts those that lie wholly in one set or the other.
    const auto moves_in = [](const Bits& one, const Bits& other, auto step) {
        return count_of(Bits((one & one >> step) | (other & other >> step)));
    };
    const Bits firsts = cells & ~(cells << across);
    const Bits lasts = cells & ~(cells >> across);
    const Bits tops = cells & ~(cells << along);
    const Bits bottoms = cells & ~(cells >> along);
    const Bits seconds = cells & firsts << across;
    const Bits last_but_ones = cells & lasts >> across;
    const Bits own = firsts & lasts;  // the cells that only the owner can cover
    const Bits lost = tops & bottoms;
    const Bits safe = own & own >> along;
    const int safe_moves = count_of(Bits(safe & ~(safe << along & ~(safe << along << along))));
    const int points =
        48 * safe_moves + 8 * (count_of(own) - count_of(lost)) +
        4 * moves_in(seconds, last_but_ones, along) +
        3 * moves_in(cells & seconds << across, cells & last_but_ones >> across, along) -
        8 * (moves_in(firsts, lasts, along) + moves_in(tops, bottoms, across));
    return points * (Estimate::one / 32);
}

}  // namespace bouton::boards
