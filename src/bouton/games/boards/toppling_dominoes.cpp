// Toppling Dominoes: topple one of yours, or a grey one, and all on one side of it fall too.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct TopplingDominoes : PlainRules {
    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        for (Bits rest = board.cells(); rest != 0;) {
            const Bits row = rest & ~(rest + lowest_of(rest));
            rest = rest ^ row;
            for_each_bit<Bits>(row & ~board.of(opponent(mover)), [&](const Bits& domino) {
                const Bits before = row & (domino - 1);
                visit(board.within(~(before | domino)), Step::at(domino, "L"));
                visit(board.within(~row | before), Step::at(domino, "R"));
            });
        }
    }

    /// Whoever has both ends of a row wins it, since one of them outlasts any move of the other's.
    /// A player with one end, or a grey one, can topple the whole row.
    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        const Bits& cells = board.cells();
        const Bits ends = cells & ~(cells << 1 & cells >> 1);
        const Bits& left = board.of(Player::left);
        const Bits& right = board.of(Player::right);
        Estimate estimate =
            Estimate::between((ends & ~left) == 0 ? 0 : -count_of(cells ^ left) * Estimate::one,
                              (ends & ~right) == 0 ? 0 : count_of(cells ^ right) * Estimate::one,
                              (count_of(ends & left) - count_of(ends & right)) * Estimate::one / 2);
        if (count_of(cells & ~(cells << 1)) == 1) {
            estimate.left_first = (ends & ~right) != 0 ? 0 : estimate.left_first;
            estimate.right_first = (ends & ~left) != 0 ? 0 : estimate.right_first;
        }
        return estimate;
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn toppling_dominoes() {
    return {
        .name = "toppling-dominoes",
        .rules =
            tr("Topple a domino of yours, or a grey one, to the left or the right. It is removed, "
               "with "
               "all on that side of it. Left has x. Who cannot move loses."),
        .position = tr("strips of x, o and the grey #, or of l, r and e"),
        .example_position = {"xo#ox", "oox"},
        .open = BuiltIn::opener<BoardGame<TopplingDominoes>>(
            BoardStyle{.title = tr_later("Toppling Dominoes"),
                       .pieces = "xo",
                       .blank = '#',
                       .wall = '.',
                       .blank_is_piece = true,
                       .other_letters = "lre",
                       .is_strip = true,
                       .start = BoardStyle::Start::chequered,
                       .small = 8,
                       .small_impartial = SIZE_MAX / 2}),
    };
}

}  // namespace bouton::game_list
