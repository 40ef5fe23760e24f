// Clobber: move a stone onto a neighbouring stone of the opponent's, which is removed. A cannibal
// may take a stone of either colour.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Clobber : PlainRules {
    template <class Board>
    static bool is_cannibal(const Board& board) {
        return board.numbers[0] != 0;
    }

    template <class Board>
    static Board simplified(const Board& board) {
        return board.within(board.pieces() & board.around(board.pieces()));
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const Bits prey = is_cannibal(board) ? board.pieces() : board.of(opponent(mover));
        for_each_bit<Bits>(board.of(mover) & board.around(prey), [&](const Bits& from) {
            for_each_bit<Bits>(prey & board.around(from), [&](const Bits& to) {
                visit(board.moved(mover, from, to), Step::between(from, to));
            });
        });
    }

    /// A strip is far simpler than a block of as many stones.
    template <class Board>
    static int weight(const Board& board) {
        const auto& cells = board.cells();
        return count_of(cells) + 2 * count_of(cells & (cells >> 1 | cells << 1) &
                                              (cells >> board.stride | cells << board.stride));
    }

    /// Without cannibals both players can move or neither can, so the value is infinitesimal.
    template <class Board>
    static Estimate estimate(const Board& board) {
        using Bits = Board::Bits;
        const Bits& left = board.of(Player::left);
        const Bits& right = board.of(Player::right);
        if (is_cannibal(board)) {
            return {.guess = (count_of(left) - count_of(right)) * Estimate::one / 2};
        }
        const auto score = [&](const Bits& own, const Bits& other) {
            const Bits first = own & board.around(other);
            const Bits second = own & board.around(first) & ~first;
            return 3 * count_of(second) + count_of(first & board.around(own));
        };
        return Estimate::between(
            -Estimate::least_number, Estimate::least_number,
            (score(left, right) - score(right, left)) * Estimate::guess_at_up / 4);
    }
};

constexpr BoardStyle clobber_style{
    .title = "Clobber", .pieces = "xo", .start = BoardStyle::Start::chequered, .small = 15};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn clobber() {
    return {
        .name = "clobber",
        .rules = tr(
            "Move a stone onto a neighbouring stone of the opponent's, which is removed. Left has "
            "x. Who cannot move loses."),
        .position =
            tr("boards of x, o and ., with | or / between the rows; or rows x columns, chequered"),
        .example_position = {"xox/oxo"},
        .open = BuiltIn::opener<BoardGame<Clobber>>(clobber_style),
    };
}

BuiltIn clobber_1xn() {
    BoardStyle style = clobber_style;
    style.is_strip = true;
    return {
        .name = "clobber-1xn",
        .rules = tr("Clobber on a strip, whose cells are named by numbers."),
        .position = tr("strips of x, o and ."),
        .example_position = {"xoxoox"},
        .open = BuiltIn::opener<BoardGame<Clobber>>(style),
        .plain_file = BuiltIn::in_file({"clobber"}),
    };
}

BuiltIn cannibal_clobber() {
    BoardStyle style = clobber_style;
    style.title = tr_later("Cannibal Clobber");
    style.numbers = {1};
    BuiltIn game = clobber();
    game.name = "cannibal-clobber";
    game.rules = tr("Clobber, where the stone that is taken may be of either colour.");
    game.example_position = {"xox/ox."};
    game.open = BuiltIn::opener<BoardGame<Clobber>>(style);
    return game;
}

}  // namespace bouton::game_list
