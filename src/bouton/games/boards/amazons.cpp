// Amazons: move a queen, and shoot an arrow from where she lands.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Amazons : PlainRules {
    /// The cells that one straight move from any of these can reach.
    template <class Board, class Bits>
    static Bits reach(const Board& board, const Bits& from, const Bits& empty) {
        Bits all = 0;
        for (const std::ptrdiff_t step : board.directions()) {
            for (Bits ray = from; (ray = shifted(ray, step) & empty) != 0;) {
                all = all | ray;
            }
        }
        return all;
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const Bits empty = board.empty();
        for_each_bit(board.of(mover), [&](const Bits& from) {
            for_each_bit(reach(board, from, empty), [&](const Bits& to) {
                const Board moved = board.moved(mover, from, to);
                for_each_bit(reach(board, to, Bits(empty | from)), [&](const Bits& arrow) {
                    visit(moved.within(~arrow),
                          Step{.cells = {index_of(from), index_of(to), index_of(arrow)}});
                });
            });
        });
    }

    template <class Board>
    static Board simplified(const Board& board) {
        using Bits = Board::Bits;
        return board.within(closure_of<Bits>(
            board.pieces() & board.touching(board.empty()),
            [&](const Bits& bits) -> Bits { return board.touching(bits) & board.cells(); }));
    }

    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return board.touching(bits);
    }

    /// Each move fills a cell. The guess gives each cell to the side that gets there sooner.
    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        Bits open = board.empty();
        const std::int64_t most = count_of(open) * Estimate::one;
        Bits left = board.of(Player::left);
        Bits right = board.of(Player::right);
        Estimate estimate = Estimate::between(right != 0 ? -most : 0, left != 0 ? most : 0, 0);
        while ((left | right) != 0 && open != 0) {
            left = reach(board, left, board.empty()) & open;
            right = reach(board, right, board.empty()) & open;
            estimate.guess += (count_of(left) - count_of(right)) * Estimate::one;
            open = open & ~(left | right);
        }
        return estimate;
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn amazons() {
    return {
        .name = "amazons",
        .rules = tr(
            "Move a queen as in chess, over empty cells, and shoot an arrow from there in the same "
            "way. The cell that it hits is out of play. Left has x. Who cannot move loses."),
        .position = tr("boards of x, o, . and #, with | or / between the rows"),
        .example_position = {"x../#.o"},
        .open = BuiltIn::opener<BoardGame<Amazons>>(BoardStyle{.title = tr_later("Amazons"),
                                                               .pieces = "xo",
                                                               .small = 5,
                                                               .small_impartial = 4,
                                                               .eagerness = 0}),
    };
}

}  // namespace bouton::game_list
