// Domineering: Left covers two empty cells of a column, and Right two of a row.
#include "bouton/games/boards/board_game.hpp"

namespace bouton {

namespace {

struct Domineering {
    static constexpr BoardStyle style{.title = "Domineering",
                                      .has_walls = true,
                                      .mirrors = true,
                                      .transposed = BoardStyle::Transposed::negated};

    template <class Bits>
    static Bits live(const Board<Bits>& board, std::size_t stride) {
        return board.cells & neighbours_of(board.cells, stride);
    }

    template <class Bits, class Visit>
    static void moves(const Board<Bits>& board, std::size_t stride, Player mover, Visit visit) {
        const std::size_t step = mover == Player::left ? stride : 1;
        for_each_bit<Bits>(board.cells & board.cells >> step, [&](const Bits& first) {
            visit(Board<Bits>{board.cells ^ first ^ first << step}, first, first << step);
        });
    }
};

}  // namespace

namespace game_list {

BuiltIn domineering() {
    return {
        .name = "domineering",
        .rules =
            "Left covers two empty cells of a column, and Right two of a row. Who cannot move "
            "loses.",
        .position = "boards of . and #, with | or / between the rows; or rows x columns",
        .example_position = {"3x3"},
        .open = BoardGame<Domineering>::open,
    };
}

}  // namespace game_list

}  // namespace bouton
