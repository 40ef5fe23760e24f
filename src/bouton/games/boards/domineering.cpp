// Domineering: Left covers two empty cells of a column, and Right two of a row. In Cram either
// player does either.
#include "bouton/games/boards/board_game.hpp"
#include "bouton/games/boards/domineering_claims.hpp"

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

    static constexpr std::integral_constant<std::size_t, 1> across{};

    /// Requires !is_long_strip().
    template <class Board>
    static auto down_of(const Board& board) {
        if constexpr (std::is_same_v<typename Board::Bits, Bits128>) {
            return ShortStep{board.stride};
        } else {
            return board.stride;
        }
    }
    template <class Board>
    static bool is_long_strip(const Board& board) {
        return std::is_same_v<typename Board::Bits, Bits128> && board.stride >= 64;
    }

    template <class Board>
    static Estimate glance(const Board& board) {
        if (is_long_strip(board)) {
            return {};
        }
        const Claims left(board.cells(), down_of(board), across);
        const Claims right(board.cells(), across, down_of(board));
        return Estimate::between(left.lead() * Estimate::one, -right.lead() * Estimate::one,
                                 (left.lead() - right.lead()) * Estimate::one / 2);
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        if (is_long_strip(board)) {
            return {};
        }
        constexpr std::int64_t one = Estimate::one;
        const std::size_t length = length_of(board.cells());
        const Bits row = (Bits(1) << board.stride) - 1;
        const Bits columns =
            repeated<Bits>(repeated(Bits(1), 2, board.stride) & row, board.stride, length);
        Claims left(board.cells(), down_of(board), across);
        Claims right(board.cells(), across, down_of(board));
        const auto [left_second, left_first] = left.sure_leads(columns);
        const auto [right_second, right_first] =
            right.sure_leads(repeated(row, 2 * board.stride, length));
        return {
            .low = left_second * one,
            .high = -right_second * one,
            .left_first = std::max((left_first - 1) * one, left_second * one - Estimate::up),
            .right_first = -std::max((right_first - 1) * one, right_second * one - Estimate::up),
            .guess = (left.lead() - right.lead()) * one / 2};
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
            "Left covers two empty cells of a column, and Right two of a row. Who cannot move "
            "loses.",
        .position = "boards of . and #, with | or / between the rows; or rows x columns",
        .example_position = {"3x3"},
        .text_rules = rules_of<Domineering>(domineering_style),
    };
}

BuiltIn cram() {
    BuiltIn game = domineering();
    game.name = "cram";
    game.rules = "Cover two neighbouring empty cells. Who cannot move loses.";
    game.text_rules = [make = game.text_rules](const Parameters& parameters, Budget& budget) {
        return impartial_variant(make(parameters, budget), budget, "Cram");
    };
    return game;
}

}  // namespace bouton::game_list
