// Clobber: move a stone onto a neighbouring stone of the opponent's, which is removed.
#include "bouton/games/boards/board_game.hpp"

namespace bouton {

namespace {

struct Clobber {
    static constexpr BoardStyle style{.title = "Clobber",
                                      .pieces = "xo",
                                      .starts_chequered = true,
                                      .mirrors = true,
                                      .transposed = BoardStyle::Transposed::same};

    template <class Bits>
    static Bits live(const Board<Bits>& board, std::size_t stride) {
        const Bits stones = board.pieces[0] | board.pieces[1];
        return stones & neighbours_of(stones, stride);
    }

    template <class Bits, class Visit>
    static void moves(const Board<Bits>& board, std::size_t stride, Player mover, Visit visit) {
        const Bits& enemies = board.of(opponent(mover));
        for_each_bit<Bits>(board.of(mover) & neighbours_of(enemies, stride), [&](const Bits& from) {
            for_each_bit<Bits>(enemies & neighbours_of(from, stride), [&](const Bits& to) {
                visit(board.moved(mover, from, to), from, to);
            });
        });
    }
};

}  // namespace

namespace game_list {

BuiltIn clobber() {
    return {
        .name = "clobber",
        .rules =
            "Move a stone onto a neighbouring stone of the opponent's, which is removed. Left has "
            "x. Who cannot move loses.",
        .position =
            "boards of x, o and ., with | or / between the rows; or rows x columns, chequered",
        .example_position = {"xox/oxo"},
        .open = BoardGame<Clobber>::open,
    };
}

}  // namespace game_list

}  // namespace bouton
