// A board as planes of bits. A row is followed by a bit that is never set, so that a step cannot
// wrap round.
//
//      0  1  2  (3)        a step to the right is << 1
//      4  5  6  (7)        a step down is << stride
//
// The planes are the cells in play; then, in a game with pieces, Left's and Right's; and then, in a
// game of herds, the binary digits of their sizes.
#pragma once

#include <array>
#include <string_view>

#include "bouton/games/boards/bits.hpp"
#include "bouton/games/boards/grid.hpp"

namespace bouton::boards {

constexpr std::size_t planes_with_pieces = 3;
constexpr std::size_t planes_with_herds = 9;

template <class CellBits, std::size_t Planes>
struct Board {
    using Bits = CellBits;

    std::array<Bits, Planes> planes{};
    std::size_t stride = 0;
    Numbers numbers{};

    const Bits& cells() const { return planes[0]; }
    const Bits& of(Player side) const { return planes[1 + static_cast<std::size_t>(side)]; }
    Bits& of(Player side) { return planes[1 + static_cast<std::size_t>(side)]; }
    Bits pieces() const { return planes[1] | planes[2]; }
    Bits empty() const { return cells() & ~pieces(); }

    /// The cells that share an edge with one of these. Some may be out of play.
    Bits around(const Bits& bits) const {
        return bits << 1 | bits >> 1 | bits << stride | bits >> stride;
    }
    /// These cells, and all that touch them, if only at a corner.
    Bits touching(const Bits& bits) const {
        const Bits row = bits | bits << 1 | bits >> 1;
        return row | row << stride | row >> stride;
    }
    /// The four along the rows and columns come first, then two more for a board of hexagons, and
    /// then the other two diagonals.
    std::array<std::ptrdiff_t, 8> directions() const {
        const auto down = static_cast<std::ptrdiff_t>(stride);
        return {-down, -1, 1, down, 1 - down, down - 1, -down - 1, down + 1};
    }

    Board within(const Bits& part) const {
        Board next = *this;
        for (Bits& plane : next.planes) {
            plane = plane & part;
        }
        return next;
    }
    /// The piece takes the place of any that is there. `from` is 0 for a new one.
    Board moved(Player side, const Bits& from, const Bits& to) const {
        Board next = *this;
        next.of(opponent(side)) = of(opponent(side)) & ~to;
        next.of(side) = (of(side) ^ from) | to;
        return next;
    }
};

/// The name of a move: up to three cells with '-' between them, and then an ending or a count.
struct Step {
    static constexpr std::size_t none = ~std::size_t{0};

    std::array<std::size_t, 3> cells{none, none, none};
    std::string_view ending{};
    int count = 0;

    template <class Bits>
    static Step between(const Bits& from, const Bits& to, int count = 0) {
        return {.cells = {index_of(from), index_of(to), none}, .count = count};
    }
    template <class Bits>
    static Step at(const Bits& cell, std::string_view ending) {
        return {.cells = {index_of(cell), none, none}, .ending = ending};
    }
    template <class Bits>
    static Step placing(const Bits& cell, Player side) {
        return at(cell, side == Player::left ? "_X" : "_O");
    }
};

/// A board game derives from this, adds
///
///     static void moves(const Board&, Player, visit);     calls visit(next board, Step)
///
/// and replaces whatever it can improve on.
struct PlainRules {
    static constexpr std::size_t planes = planes_with_pieces;

    /// A board of the same value, in the impartial variant too: mostly, without its dead cells.
    template <class Board>
    static Board simplified(const Board& board) {
        return board;
    }
    /// Cells that must stay in one part with these, and among them all the nearest. Here a carry
    /// runs to the end of each row.
    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return board.around(bits) | ((board.cells() + bits) ^ board.cells());
    }
    /// How much play is left in one part, or 0 if it is worth 0. A game may add an
    /// impartial_weight(), for its impartial variant.
    template <class Board>
    static int weight(const Board& board) {
        return count_of(board.cells());
    }
    /// A game may add a glance(), a cheaper estimate for the moves that may never be tried; and
    /// an estimate_for() one side, with only the lower bounds that it would have as Left.
    template <class Board>
    static Estimate estimate(const Board& /*board*/) {
        return {};
    }
    /// Why play cannot start from it, or "".
    template <class Board>
    static std::string_view fault(const Board& /*board*/) {
        return {};
    }
};

/// PlainRules::joined(), where neighbouring pieces of the two sides have no bearing on each other.
template <class Board, class Bits>
Bits joined_but_for_enemies(const Board& board, const Bits& bits) {
    const Bits& left = board.of(Player::left);
    const Bits& right = board.of(Player::right);
    return (board.around(bits & ~left) & ~left) | (board.around(bits & ~right) & ~right);
}

}  // namespace bouton::boards
