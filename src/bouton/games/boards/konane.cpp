// Konane: jump a stone over stones of the opponent's, in one straight line, and remove them.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Konane : PlainRules {
    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const Player other = opponent(mover);
        const auto directions = board.directions();
        for_each_bit<Bits>(board.of(mover) & board.around(board.of(other)), [&](const Bits& from) {
            for (const std::ptrdiff_t step : std::span(directions).first(4)) {
                Board next = board;
                for (Bits at = from, over = 0; (over = shifted(at, step) & board.of(other)) != 0 &&
                                               (at = shifted(over, step) & board.empty()) != 0;) {
                    next.of(other) = next.of(other) ^ over;
                    visit(next.moved(mover, from, at), Step::between(from, at));
                }
            }
        });
    }

    /// Keeps the cells that a jump could ever touch, were every stone to stay in place too.
    template <class Board>
    static Board simplified(const Board& board) {
        using Bits = Board::Bits;
        std::array<Bits, 2> stones{board.of(Player::left), board.of(Player::right)};
        const auto directions = board.directions();
        return board.within(closure_of<Bits>(~board.cells(), [&](const Bits& touched) -> Bits {
            const Bits open = board.cells() & (board.empty() | touched);
            Bits more = 0;
            for (bool grew = true; std::exchange(grew, false);) {
                for (std::size_t i = 0; i < 8; ++i) {
                    const std::ptrdiff_t step = directions[i / 2];
                    const Bits to =
                        shifted<Bits>(shifted(stones[i % 2], step) & stones[1 - i % 2], step) &
                        open;
                    more = more | to | shifted(to, -step) | shifted(shifted(to, -step), -step);
                    grew = grew || (to & ~stones[i % 2]) != 0;
                    stones[i % 2] = stones[i % 2] | to;
                }
            }
            return more;
        }));
    }

    template <class Board>
    static int weight(const Board& board) {
        return count_of(board.pieces());
    }

    /// Each move takes a stone.
    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        const Bits& left = board.of(Player::left);
        const Bits& right = board.of(Player::right);
        const auto directions = board.directions();
        std::array<Bits, 2> mobile{};
        for (const std::ptrdiff_t step : std::span(directions).first(4)) {
            const Bits before = shifted(board.empty(), step);
            mobile = {mobile[0] | (left & shifted<Bits>(right & before, step)),
                      mobile[1] | (right & shifted<Bits>(left & before, step))};
        }
        return Estimate::between(-count_of(left) * Estimate::one, count_of(right) * Estimate::one,
                                 (count_of(mobile[0]) - count_of(mobile[1])) * Estimate::one / 2);
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn konane() {
    return {
        .name = "konane",
        .rules = tr(
            "Jump a stone over a neighbouring stone of the opponent's, which is removed, onto an "
            "empty cell. It may jump on in the same line. Left has x. Who cannot move loses."),
        .position = tr(
            "boards of x, o, . and #, with | or / between the rows; or rows x columns, chequered "
            "but for two cells at the centre"),
        .example_position = {"4x4"},
        .open = BuiltIn::opener<BoardGame<Konane>>(
            BoardStyle{.title = "Konane",
                       .pieces = "xo",
                       .start = BoardStyle::Start::chequered_with_hole,
                       .small = 6}),
    };
}

}  // namespace bouton::game_list
