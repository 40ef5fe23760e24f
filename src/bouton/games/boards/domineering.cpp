// Domineering: Left covers two empty cells of a column, and Right two of a row. In Cram either
// player does either.
#include "bouton/base/wording.hpp"
#include "bouton/games/boards/board_game.hpp"
#include "bouton/games/boards/domineering_appeal.hpp"
#include "bouton/games/boards/domineering_claims.hpp"
#include "bouton/games/boards/domineering_layers.hpp"
#include "bouton/games/boards/lanes.hpp"

namespace bouton::boards {

namespace {

/// The pattern, and copies of it at each multiple of the period below `length`.
template <class Bits>
Bits repeated(Bits pattern, std::size_t period, std::size_t length) {
    for (; period < length; period *= 2) {
        pattern = pattern | pattern << period;
    }
    return pattern;
}

/// A step that is known to be below 64 shifts 128 bits in half the time.
struct ShortStep {
    std::size_t length;
    operator std::size_t() const { return length % 64; }
};

struct Domineering : PlainRules {
    static constexpr std::size_t planes = 1;

    template <class Board>
    static Board simplified(const Board& board) {
        return board.within(board.around(board.cells()));
    }

    /// In Cram the second player wins by copying, if a half turn maps the board onto itself and no
    /// move meets its image. Otherwise the work grows with the straight runs and the holes.
    template <class Board>
    static int impartial_weight(const Board& board) {
        using Bits = Board::Bits;
        const Bits cells = board.cells() >> index_of(board.cells());
        const std::size_t last = length_of(cells) - 1;
        const auto spans_centre = [&](std::size_t step) {
            return step <= last && (last - step) % 2 == 0 && (cells >> (last - step) / 2 & 1) != 0;
        };
        if (reversed(cells, last + 1) == cells && !spans_centre(0) && !spans_centre(1) &&
            !spans_centre(board.stride)) {
            return 0;
        }
        const Bits across = cells & cells >> 1;
        const Bits down = cells & cells >> board.stride;
        const Bits in_row = across & cells << 1;
        const Bits in_column = down & cells << board.stride;
        const int squares = count_of(across & down & down >> 1);
        const int holes = count_of(across) + count_of(down) - squares - count_of(cells) + 1;
        return 3 * (count_of(cells) + count_of(in_row) + count_of(in_column)) +
               4 * count_of(in_row & in_column) + 16 * holes;
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const std::size_t step = mover == Player::left ? board.stride : 1;
        for_each_bit<Bits>(board.cells() & board.cells() >> step, [&](const Bits& first) {
            visit(board.within(~(first | first << step)),
                  Step::between<Bits>(first, first << step));
        });
    }

    /// Calls `bound` with the cells in their quickest form, a step down, and a step across. It
    /// gives nothing for a board that is too wide for those.
    template <class Board, class Bound>
    static auto with_steps(const Board& board, Bound bound) {
        constexpr std::integral_constant<std::size_t, 1> across{};
        if constexpr (!std::is_same_v<typename Board::Bits, Bits128>) {
            return bound(board.cells(), board.stride, across);
        } else if (board.stride == Lanes::stride) {
            return bound(Lanes(board.cells()), Lanes::Down(), Lanes::Across());
        } else {
            return board.stride < 64 ? bound(board.cells(), ShortStep{board.stride}, across)
                                     : decltype(bound(board.cells(), board.stride, across))();
        }
    }

    template <class Board>
    static Estimate glance(const Board& board) {
        return with_steps(board, [](const auto& cells, auto down, auto across) {
            const int left = Claims(cells, down, across).lead();
            const int right = Claims(cells, across, down).lead();
            return Estimate::between(left * Estimate::one, -right * Estimate::one,
                                     (left - right) * Estimate::one / 2);
        });
    }

    template <class Board>
    static std::int64_t appeal(const Board& board, Player side) {
        return with_steps(board, [&](const auto& cells, auto down, auto across) {
            return side == Player::left ? appeal_of(cells, down, across)
                                        : appeal_of(cells, across, down);
        });
    }

    /// Its guess is only this side's share.
    template <class Board>
    static Estimate estimate_for(const Board& board, Player side) {
        using Bits = Board::Bits;

        const auto bounds = [](auto claims, const Bits& stripes) {
            const auto [second, first] = claims.sure_leads(stripes);
            return Estimate{.low = second * Estimate::one,
                            .left_first = std::max((first - 1) * Estimate::one,
                                                   second * Estimate::one - Estimate::up),
                            .guess = claims.lead() * Estimate::one / 2};
        };
        return with_steps(board, [&]<class Cells>(const Cells& cells, auto down, auto across) {
            constexpr bool is_fixed = std::is_same_v<Cells, Lanes>;
            const std::size_t stride = is_fixed ? Lanes::stride : board.stride;
            const std::size_t length = is_fixed ? 128 : length_of(board.cells());
            const Bits row = (Bits(1) << stride) - 1;
            return side == Player::left
                       ? bounds(Claims(cells, down, across),
                                repeated<Bits>(repeated(Bits(1), 2, stride) & row, stride, length))
                       : bounds(Claims(cells, across, down), repeated(row, 2 * stride, length));
        });
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        const Estimate left = estimate_for(board, Player::left);
        const Estimate right = estimate_for(board, Player::right);
        return {left.low, -right.low, left.left_first, -right.left_first, left.guess - right.guess};
    }
};

constexpr BoardStyle domineering_style{.title = "Domineering",
                                       .symmetry = {.same = 0x0f, .negated = 0xf0},
                                       .small = 12,
                                       .small_impartial = 60,
                                       .eagerness = 0};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn domineering() {
    return {
        .name = "domineering",
        .rules =
            tr("Left covers two empty cells of a column, and Right two of a row. Who cannot move "
               "loses."),
        .position = tr("boards of . and #, with | or / between the rows; or rows x columns"),
        .example_position = {"3x3"},
        .open = BuiltIn::opener<BoardGame<Domineering, LayeredKind>>(domineering_style),
    };
}

BuiltIn cram() {
    BuiltIn game = domineering();
    game.name = "cram";
    game.rules = tr("Cover two neighbouring empty cells. Who cannot move loses.");
    BoardStyle style = domineering_style;
    style.title = "Cram";
    style.is_always_impartial = true;
    game.open = BuiltIn::opener<BoardGame<Domineering, LayeredKind>>(style);
    return game;
}

}  // namespace bouton::game_list
