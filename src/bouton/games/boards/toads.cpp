// Toads and Frogs: Left's pieces go right and Right's go left, by a slide or a hop. Its numbers are
// the shortest and the longest slide, the longest run that may be hopped, and whether that run may
// hold the mover's own pieces.
#include "bouton/games/boards/board_game.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

struct Toads : PlainRules {
    template <class Board>
    static bool has_hops(const Board& board) {
        return board.numbers[2] != 0;
    }

    /// Without the cells that no piece can come to, and the pieces that have arrived: nothing moves
    /// those, or hops over them.
    template <class Board>
    static Board simplified(const Board& board) {
        using Bits = Board::Bits;
        const Bits& left = board.of(Player::left);
        const Bits& right = board.of(Player::right);
        const Bits open = has_hops(board) ? board.cells() : board.empty();
        const Bits rightwards =
            closure_of(left, [&](const Bits& bits) -> Bits { return bits << 1 & open; });
        const Bits leftwards =
            closure_of(right, [&](const Bits& bits) -> Bits { return bits >> 1 & open; });
        const Bits cells = rightwards | leftwards;
        const Bits gone = closure_of<Bits>(
            (left & ~(cells >> 1)) | (right & ~(cells << 1)) |
                (has_hops(board) ? Bits(0) : (left & right >> 1) | (right & left << 1)),
            [&](const Bits& bits) -> Bits { return (left & bits >> 1) | (right & bits << 1); });
        return board.within(cells & ~gone);
    }

    template <class Board, class Bits>
    static Bits joined(const Board& board, const Bits& bits) {
        return has_hops(board) ? PlainRules::joined(board, bits)
                               : joined_but_for_enemies(board, bits);
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const auto [shortest, longest, longest_run, hops_friends] = board.numbers;
        const std::ptrdiff_t ahead = mover == Player::left ? 1 : -1;
        const Bits empty = board.empty();
        const Bits hurdles = hops_friends != 0 ? board.pieces() : board.of(opponent(mover));
        for (Bits rest = board.of(mover); rest != 0; rest = rest ^ lowest_of(rest)) {
            const Bits from = lowest_of(rest);
            Bits to = shifted(from, ahead);
            int run = 0;
            for (; run < longest_run && (to & hurdles) != 0; ++run) {
                to = shifted(to, ahead);
            }
            for (int slide = 1; slide <= (run > 0 ? 1 : longest) && (to & empty) != 0; ++slide) {
                if (run > 0 || slide >= shortest) {
                    visit(board.moved(mover, from, to), Step::between(from, to));
                }
                to = shifted(to, ahead);
            }
        }
    }

    template <class Board>
    static std::string_view fault(const Board& board) {
        const Numbers& numbers = board.numbers;
        return numbers[0] >= 1 && numbers[0] <= numbers[1] && numbers[3] <= 1
                   ? ""
                   : tr("in a,b,j,f it needs 1 <= a <= b, and 0 or 1 for f.");
    }
};

// Strips have few enough positions to be valued whole.
constexpr BoardStyle toads_style{.title = tr_later("Toads and Frogs"),
                                 .pieces = "tf",
                                 .is_strip = true,
                                 .numbers = {1, 1, 1, 0},
                                 .symmetry = {.same = 0x01, .negated = 0x04},
                                 .small = 12,
                                 .small_impartial = 12};

}  // namespace

}  // namespace bouton::boards

namespace bouton::game_list {

using namespace boards;

BuiltIn toads_and_frogs() {
    return {
        .name = "toads-and-frogs",
        .rules = tr(
            "Left moves a toad to the right, and Right a frog to the left: by a step, or by a hop "
            "over one of the other kind, onto an empty cell. Who cannot move loses."),
        .position = tr("strips of t, f and ."),
        .example_position = {"tt..ff"},
        .open = BuiltIn::opener<BoardGame<Toads>>(toads_style),
    };
}

BuiltIn gen_toads() {
    BoardStyle style = toads_style;
    style.title = tr_later("Generalised Toads and Frogs");
    style.pieces = "xo";
    style.prefix = "a,b,j,f";
    return {
        .name = "gen-toads",
        .rules = tr(
            "Left moves an x to the right, and Right an o to the left: by a slide of a to b empty "
            "cells, or by a hop over a whole run of up to j pieces, which are all the opponent's "
            "unless f is 1. Who cannot move loses."),
        .position = tr("a,b,j,f: and a strip of x, o and ."),
        .example_position = {"1,2,2,1:xx...o"},
        .open = BuiltIn::opener<BoardGame<Toads>>(style),
    };
}

BuiltIn elephants() {
    BoardStyle style = toads_style;
    style.title = tr_later("Elephants and Rhinos");
    style.pieces = "xo";
    style.numbers = {1, 1, 0, 0};
    return {
        .name = "elephants",
        .rules =
            tr("Left steps an x to the right, and Right an o to the left, onto an empty cell. Who "
               "cannot move loses."),
        .position = tr("strips of x, o and ."),
        .example_position = {"x.x..o.o"},
        .open = BuiltIn::opener<BoardGame<Toads>>(style),
    };
}

}  // namespace bouton::game_list
