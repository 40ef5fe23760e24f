// Fission: a stone splits into the two cells beside it, in a column for Left and a row for Right.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Fission : PlainRules {
    template <class Bits>
    static Bits splitting(const Bits& stones, const Bits& empty, std::size_t step) {
        return stones & empty << step & empty >> step;
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const std::size_t step = mover == Player::left ? board.stride : 1;
        for_each_bit(splitting(board.planes[1], board.empty(), step), [&](const Bits& stone) {
            visit(board.moved(Player::left, stone, stone << step | stone >> step),
                  Step::at(stone, mover == Player::left ? "_V" : "_H"));
        });
    }

    /// Keeps the cells that could ever change, were every split to leave its stone in place too.
    template <class Board>
    static Board simplified(const Board& board) {
        using Bits = Board::Bits;
        return board.within(closure_of<Bits>(~board.cells(), [&](const Bits& changing) -> Bits {
            const Bits live = changing & board.cells();
            Bits more = 0;
            for (const std::size_t step : {board.stride, std::size_t{1}}) {
                const Bits stones =
                    splitting<Bits>(board.planes[1] | live, board.empty() | live, step);
                more = more | stones | stones << step | stones >> step;
            }
            return more;
        }));
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        const int lead = count_of(splitting(board.planes[1], board.empty(), board.stride)) -
                         count_of(splitting(board.planes[1], board.empty(), 1));
        const std::int64_t most = count_of(board.empty()) * Estimate::one;
        return Estimate::between(-most, most, lead * Estimate::one);
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn fission() {
    return {
        .name = "fission",
        .rules =
            tr("Replace a stone by two, on the empty cells either side of it: above and below for "
               "Left, "
               "and in its row for Right. Who cannot move loses."),
        .position = tr("boards of x, . and #, with | or / between the rows"),
        .example_position = {"..../.x../...."},
        .open = BuiltIn::opener<BoardGame<Fission>>(
            BoardStyle{.title = "Fission",
                       .pieces = "x",
                       // A mirror image is worth the same, and a transposed one the opposite.
                       .symmetry = {.same = 0x0f, .negated = 0xf0},
                       // These three only tune the search. BoardStyle explains them.
                       .small = 6,
                       .small_impartial = 8,
                       .eagerness = 0}),
    };
}

}  // namespace bouton::game_list
