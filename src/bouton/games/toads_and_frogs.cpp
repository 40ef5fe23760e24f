// Toads and Frogs: Left's toads go right and Right's frogs go left, by a step or a hop over one
// enemy.
#include "bouton/games/boards/board_game.hpp"

namespace bouton {

namespace {

struct ToadsAndFrogs {
    static constexpr BoardStyle style{.title = "Toads and Frogs", .pieces = "tf", .is_strip = true};

    /// Without the toads and frogs that have arrived: nothing moves them, or hops over them.
    template <class Bits>
    static Bits live(const Board<Bits>& board, std::size_t /*stride*/) {
        Bits cells = board.cells;
        for (Bits before = 0; cells != before;) {
            before = cells;
            cells = cells & ~(board.of(Player::left) & ~(cells >> 1)) &
                    ~(board.of(Player::right) & ~(cells << 1));
        }
        return cells;
    }

    template <class Bits, class Visit>
    static void moves(const Board<Bits>& board, std::size_t /*stride*/, Player mover, Visit visit) {
        const auto ahead = [&](const Bits& bit) -> Bits {
            return mover == Player::left ? bit << 1 : bit >> 1;
        };
        for_each_bit(board.of(mover), [&](const Bits& from) {
            const Bits to =
                (ahead(from) & board.of(opponent(mover))) != 0 ? ahead(ahead(from)) : ahead(from);
            if ((to & board.empty()) != 0) {
                visit(board.moved(mover, from, to), from, to);
            }
        });
    }
};

}  // namespace

namespace game_list {

BuiltIn toads_and_frogs() {
    return {
        .name = "toads-and-frogs",
        .rules =
            "Left moves a toad to the right, and Right a frog to the left: by a step, or by a hop "
            "over one of the other kind, onto an empty cell. Who cannot move loses.",
        .position = "strips of t, f and .",
        .example_position = {"tt..ff"},
        .open = BoardGame<ToadsAndFrogs>::open,
    };
}

}  // namespace game_list

}  // namespace bouton
