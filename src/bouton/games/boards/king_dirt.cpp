// King Dirt: place a king from the reserve, or step one and leave dirt behind. Its numbers are the
// two reserves, and whether a player who can place must do so.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct KingDirt : PlainRules {
    template <class Board>
    static bool has_reserves(const Board& board) {
        return board.numbers[0] + board.numbers[1] != 0;
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const auto side = static_cast<std::size_t>(mover);
        const Bits empty = board.empty();
        if (board.numbers[side] > 0) {
            for_each_bit(empty, [&](const Bits& cell) {
                Board next = board.moved(mover, Bits(0), cell);
                --next.numbers[side];
                visit(next, Step::placing(cell, mover));
            });
        }
        if (board.numbers[side] == 0 || board.numbers[2] == 0) {
            for_each_bit(board.of(mover), [&](const Bits& from) {
                for_each_bit<Bits>(board.touching(from) & empty, [&](const Bits& to) {
                    visit(board.moved(mover, from, to).within(~from), Step::between(from, to));
                });
            });
        }
    }

    /// The empty cells that these kings can walk to.
    template <class Board, class Bits>
    static Bits range_of(const Board& board, const Bits& kings) {
        const Bits empty = board.empty();
        return empty & closure_of(kings, [&](const Bits& bits) -> Bits {
                   return board.touching(bits) & empty;
               });
    }

    /// No cell ever becomes empty, so a king that is shut in stays so.
    template <class Board>
    static Board simplified(const Board& board) {
        const auto kings = board.pieces() & board.touching(board.empty());
        return board.within(kings | (has_reserves(board) ? board.empty() : range_of(board, kings)));
    }

    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return has_reserves(board)
                   ? board.cells()
                   : board.touching(bits & board.empty()) | (board.touching(bits) & board.empty());
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        Bits open = board.empty();
        Bits left = board.of(Player::left);
        Bits right = board.of(Player::right);
        Estimate estimate = Estimate::between(
            -count_of(board.numbers[1] > 0 ? open : range_of(board, right)) * Estimate::one,
            count_of(board.numbers[0] > 0 ? open : range_of(board, left)) * Estimate::one, 0);
        while ((left | right) != 0) {
            left = board.touching(left) & open;
            right = board.touching(right) & open;
            estimate.guess += (count_of(left) - count_of(right)) * Estimate::one;
            open = open & ~(left | right);
        }
        return estimate;
    }

    template <class Board>
    static std::string_view fault(const Board& board) {
        return board.numbers[2] <= 1 ? "" : tr("in b,w,m it needs 0 or 1 for m.");
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn gen_king_dirt() {
    return {
        .name = "gen-king-dirt",
        .rules = tr(
            "Place a king from your reserve on an empty cell, or step a king to one of its eight "
            "neighbours, and the cell that it left is out of play. Left has x and b in reserve, "
            "and "
            "Right has w. If m is 1, you place while you can. Who cannot move loses."),
        .position = tr("b,w,m: and a board of x, o, . and #, or rows x columns"),
        .example_position = {"1,0,0:../.o"},
        .open = BuiltIn::opener<BoardGame<KingDirt>>(BoardStyle{.title = tr_later("King Dirt"),
                                                                .pieces = "xo",
                                                                .prefix = "b,w,m",
                                                                .has_reserves = true,
                                                                .small = 4,
                                                                .eagerness = 0}),
    };
}

}  // namespace bouton::game_list
