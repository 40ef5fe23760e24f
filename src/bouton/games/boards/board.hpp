// Boards as bits. A row is followed by one bit that is never set, so that a shift cannot wrap
// round.
//
//      0  1  2  (3)        a step to the right is << 1
//      4  5  6  (7)        a step down is << stride
//
// Bits is std::uint64_t or Bits128 where the board fits, and otherwise Integer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "bouton/core/integer.hpp"
#include "bouton/core/player.hpp"
#include "bouton/games/boards/grid.hpp"

namespace bouton {

__extension__ using Bits128 = unsigned __int128;

template <class Bits>
Bits lowest_of(const Bits& bits) {
    return bits & (Bits(0) - bits);
}

/// Of the lowest bit. Requires one.
inline std::size_t index_of(std::uint64_t bits) {
    return static_cast<std::size_t>(std::countr_zero(bits));
}
inline std::size_t index_of(Bits128 bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    return low != 0 ? index_of(low) : 64 + index_of(static_cast<std::uint64_t>(bits >> 64));
}
inline std::size_t index_of(const Integer& bits) { return lowest_of(bits).bit_length() - 1; }

/// Calls `visit` with each bit alone, from the lowest.
template <class Bits, class Visit>
void for_each_bit(Bits bits, Visit visit) {
    while (bits != 0) {
        const Bits lowest = lowest_of(bits);
        bits = bits ^ lowest;
        visit(lowest);
    }
}

template <class Bits>
Bits neighbours_of(const Bits& bits, std::size_t stride) {
    return bits << 1 | bits >> 1 | bits << stride | bits >> stride;
}

template <class Bits>
struct Board {
    Bits cells = 0;  ///< All that are in play, with a piece or without.
    std::array<Bits, 2> pieces{};

    const Bits& of(Player side) const { return pieces[static_cast<std::size_t>(side)]; }
    Bits empty() const { return cells & ~(pieces[0] | pieces[1]); }
    Board within(const Bits& part) const {
        return {cells & part, {pieces[0] & part, pieces[1] & part}};
    }

    /// The piece takes the place of any that is there.
    Board moved(Player side, const Bits& from, const Bits& to) const {
        Board next{cells, {pieces[0] & ~to, pieces[1] & ~to}};
        next.pieces[static_cast<std::size_t>(side)] = of(side) ^ from ^ to;
        return next;
    }

    friend auto operator<=>(const Board&, const Board&) = default;

    /// The stride is one more than the grid's columns.
    static Board from(const Grid& grid, const BoardStyle& style) {
        Board board;
        for (std::size_t i = 0; i < grid.cells.size(); ++i) {
            const Bits bit = Bits(1) << (i + i / grid.columns);
            board.cells = grid.cells[i] != '#' ? board.cells | bit : board.cells;
            if (const std::size_t side = style.pieces.find(grid.cells[i]); side < 2) {
                board.pieces[side] = board.pieces[side] | bit;
            }
        }
        return board;
    }

    /// Writes over a grid of the right size.
    Grid onto(Grid grid, const BoardStyle& style) const {
        for (std::size_t i = 0; i < grid.cells.size(); ++i) {
            const Bits bit = Bits(1) << (i + i / grid.columns);
            grid.cells[i] = (cells & bit) != 0 ? '.' : '#';
            for (std::size_t side = 0; side < style.pieces.size(); ++side) {
                grid.cells[i] = (pieces[side] & bit) != 0 ? style.pieces[side] : grid.cells[i];
            }
        }
        return grid;
    }
};

}  // namespace bouton
