// Battle Sheep, on hexagons: part of a herd goes as far as it can in a straight line.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Sheep : PlainRules {
    static constexpr std::size_t planes = planes_with_herds;

    template <class Board, class Bits>
    static Bits neighbours(const Board& board, const Bits& bits) {
        return board.around(bits) | bits << (board.stride - 1) | bits >> (board.stride - 1);
    }

    /// Those of two sheep or more that have somewhere to go.
    template <class Board>
    static auto mobile_herds(const Board& board) {
        typename Board::Bits herds = 0;
        for (std::size_t plane = planes_with_pieces + 1; plane < planes; ++plane) {
            herds = herds | board.planes[plane];
        }
        return herds & neighbours(board, board.empty());
    }

    template <class Board, class Bits>
    static int size_at(const Board& board, const Bits& cell) {
        int size = 0;
        for (std::size_t plane = planes; plane-- > planes_with_pieces;) {
            size = 2 * size + ((board.planes[plane] & cell) != 0 ? 1 : 0);
        }
        return size;
    }

    template <class Board, class Bits>
    static void set_size(Board& board, const Bits& cell, int size) {
        for (std::size_t plane = planes_with_pieces; plane < planes; ++plane, size /= 2) {
            board.planes[plane] = (board.planes[plane] & ~cell) | (size % 2 != 0 ? cell : Bits(0));
        }
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const Bits empty = board.empty();
        const auto directions = board.directions();
        for_each_bit<Bits>(mobile_herds(board) & board.of(mover), [&](const Bits& from) {
            const int size = size_at(board, from);
            for (const std::ptrdiff_t step : std::span(directions).first(6)) {
                Bits to = from;
                while ((shifted(to, step) & empty) != 0) {
                    to = shifted(to, step);
                }
                Board next = board.moved(mover, Bits(0), to);
                for (int sent = 1; to != from && sent < size; ++sent) {
                    set_size(next, from, size - sent);
                    set_size(next, to, sent);
                    visit(next, Step::between(from, to, sent));
                }
            }
        });
    }

    template <class Board>
    static Board simplified(const Board& board) {
        using Bits = Board::Bits;
        const Bits empty = board.empty();
        return board.within(closure_of<Bits>(mobile_herds(board), [&](const Bits& bits) -> Bits {
            return neighbours(board, bits) & empty;
        }));
    }

    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return neighbours(board, bits);
    }

    /// The most moves that are left.
    template <class Board>
    static int weight(const Board& board) {
        int moves = -count_of(board.pieces());
        for (std::size_t plane = planes_with_pieces; plane < planes; ++plane) {
            moves += count_of(board.planes[plane]) << (plane - planes_with_pieces);
        }
        return std::min(moves, count_of(board.empty()));
    }

    struct Prospects {
        int most = 0;
        std::array<int, 2> sure{};  ///< Moving second, and first.
        int guess = 0;
    };

    /// The moves that one herd is sure of, moving second and first, while each move of the
    /// opponent's shuts its longest line.
    template <class Board, class Bits>
    static std::array<int, 2> sure_moves_of(const Board& board, const Bits& herd) {
        const Bits empty = board.empty();
        const auto directions = board.directions();
        int open = 0;
        int long_lines = 0;
        for (const std::ptrdiff_t step : std::span(directions).first(6)) {
            const Bits next = shifted(herd, step) & empty;
            open += next != 0 ? 1 : 0;
            long_lines += (shifted(next, step) & empty) != 0 ? 1 : 0;
        }
        // A move along a long line leaves it open, and the opponent then shuts a long one at worst.
        const auto moving_first = [](int lines, int long_ones) {
            const int spared = std::min(lines, (long_ones + 1) / 2);
            return spared + (lines - spared + 1) / 2;
        };
        return {open == 0 ? 0 : moving_first(open - 1, std::max(long_lines - 1, 0)),
                moving_first(open, long_lines)};
    }

    /// Each move fills one cell, so a herd with n empty neighbours can move until n have been made.
    template <class Board>
    static Prospects prospects(const Board& board, Player side) {
        using Bits = Board::Bits;
        Prospects result;
        std::array<int, 7> by_room{};
        std::array<int, 2> alone{};
        for_each_bit<Bits>(mobile_herds(board) & board.of(side), [&](const Bits& herd) {
            const int moves = size_at(board, herd) - 1;
            const int room = count_of(neighbours(board, herd) & board.empty());
            by_room[static_cast<std::size_t>(room)] += moves;
            result.most += moves;
            result.guess += 64 * moves - 64 * moves * (moves + 4) / (2 * room * room + moves);
            if (2 * moves > room) {
                const auto [second, first] = sure_moves_of(board, herd);
                alone = {std::max(alone[0], std::min(moves, second)),
                         std::max(alone[1], std::min(moves, first))};
            }
        });
        for (std::size_t first = 0; first < 2; ++first) {
            int& sure = result.sure[first];
            for (std::size_t room = 1; room <= 6; ++room) {
                sure = std::min(sure + by_room[room], static_cast<int>(room + first) / 2);
            }
            sure = std::max(sure, alone[first]);
        }
        return result;
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        const Prospects left = prospects(board, Player::left);
        const Prospects right = prospects(board, Player::right);
        Estimate estimate = Estimate::between((left.sure[0] - right.most) * Estimate::one,
                                              (left.most - right.sure[0]) * Estimate::one,
                                              (left.guess - right.guess) * Estimate::one / 64);
        estimate.left_first =
            std::max(estimate.left_first, (left.sure[1] - 1 - right.most) * Estimate::one);
        estimate.right_first =
            std::min(estimate.right_first, (left.most + 1 - right.sure[1]) * Estimate::one);
        return estimate;
    }
};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn sheep() {
    return {
        .name = "sheep",
        .rules =
            tr("Send some but not all of a herd of yours as far as they can go over empty cells, "
               "along "
               "a row, a column or the diagonal that rises to the right. Who cannot move loses."),
        .position =
            tr("boards of numbers, with | or / between the rows: a herd of Left's, 0, or minus "
               "a herd of Right's"),
        .example_position = {"3,0,0/0,0,-3"},
        .open = BuiltIn::opener<BoardGame<Sheep>>(
            BoardStyle{.title = tr_later("Battle Sheep"),
                       .pieces = "xo",
                       .has_herds = true,
                       .symmetry = {.same = 0x99, .negated = 0x99},
                       .small = 1,
                       .small_impartial = 2,
                       .eagerness = 0}),
    };
}

}  // namespace bouton::game_list
