// NoGo: place a stone so that every group of either colour keeps a liberty.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct NoGo : PlainRules {
    /// Calls `visit` with the liberties of each group of that side's.
    template <class Board, class Visit>
    static void for_each_group(const Board& board, Player side, Visit visit) {
        using Bits = Board::Bits;
        const Bits empty = board.empty();
        for (Bits rest = board.of(side); rest != 0;) {
            const Bits group = closure_of(lowest_of(rest), [&](const Bits& bits) -> Bits {
                return board.around(bits) & rest;
            });
            rest = rest ^ group;
            visit(Bits(board.around(group) & empty));
        }
    }

    /// Left's and Right's. A cell that is once illegal stays so.
    template <class Board>
    static auto legal_cells(const Board& board) {
        using Bits = Board::Bits;
        std::array<Bits, 2> last{};
        std::array<Bits, 2> spare{};
        for (const Player side : both_players) {
            for_each_group(board, side, [&](const Bits& liberties) {
                Bits& kind =
                    (liberties == lowest_of(liberties) ? last
                                                       : spare)[static_cast<std::size_t>(side)];
                kind = kind | liberties;
            });
        }
        const Bits open = board.empty() & board.around(board.empty());
        return std::array<Bits, 2>{(open | spare[0]) & ~last[1], (open | spare[1]) & ~last[0]};
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        for_each_bit(legal_cells(board)[static_cast<std::size_t>(mover)], [&](const Bits& cell) {
            visit(board.moved(mover, Bits(0), cell), Step::placing(cell, mover));
        });
    }

    /// On one row, a group acts as one stone.
    template <class Board>
    static Board simplified(Board board) {
        using Bits = Board::Bits;
        while (board.cells() >> board.stride == 0) {
            const Bits twin = lowest_of<Bits>((board.planes[1] & board.planes[1] << 1) |
                                              (board.planes[2] & board.planes[2] << 1));
            if (twin == 0) {
                break;
            }
            for (Bits& plane : board.planes) {
                plane = (plane & (twin - 1)) | (plane >> 1 & ~(twin - 1));
            }
        }
        return board;
    }

    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return joined_but_for_enemies(board, bits);
    }

    /// A strip is far simpler than a block with as many empty cells.
    template <class Board>
    static int weight(const Board& board) {
        const auto empty = board.empty();
        return count_of(empty) + count_of(board.cells() & board.cells() >> board.stride &
                                          (empty | empty >> board.stride));
    }

    /// The guess likes legal cells, more so those that are hemmed in, and liberties.
    template <class Board>
    static Estimate estimate(const Board& board) {
        const auto [left, right] = legal_cells(board);
        const auto empty = board.empty();
        const auto eighths = [&](const auto& legal, Player side) {
            return 8 * count_of(legal) + 4 * count_of(legal & ~board.around(empty)) +
                   count_of(board.around(board.of(side)) & empty);
        };
        return Estimate::between(
            -count_of(right) * Estimate::one, count_of(left) * Estimate::one,
            (eighths(left, Player::left) - eighths(right, Player::right)) * Estimate::one / 8);
    }

    template <class Board>
    static std::string_view fault(const Board& board) {
        bool is_captured = false;
        for (const Player side : both_players) {
            for_each_group(board, side,
                           [&](const auto& liberties) { is_captured |= liberties == 0; });
        }
        return is_captured ? tr("a group has no liberty.") : "";
    }
};

constexpr BoardStyle nogo_style{
    .title = tr_later("NoGo"), .pieces = "xo", .small = 6, .small_impartial = 4, .eagerness = 64};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn nogo() {
    return {
        .name = "nogo",
        .rules = tr(
            "Place a stone on an empty cell, so that every group of either colour still touches an "
            "empty cell. Left has x. Who cannot move loses."),
        .position = tr("boards of x, o, . and #, with | or / between the rows; or rows x columns"),
        .example_position = {"x../..#"},
        .open = BuiltIn::opener<BoardGame<NoGo>>(nogo_style),
    };
}

BuiltIn nogo_1xn() {
    BoardStyle style = nogo_style;
    style.is_strip = true;
    return {
        .name = "nogo-1xn",
        .rules = tr("NoGo on a strip, whose cells are named by numbers."),
        .position = tr("strips of x, o and .; or 1 x length"),
        .example_position = {"1x5"},
        .open = BuiltIn::opener<BoardGame<NoGo>>(style),
        .plain_file = BuiltIn::in_file({"nogo"}),
    };
}

}  // namespace bouton::game_list
