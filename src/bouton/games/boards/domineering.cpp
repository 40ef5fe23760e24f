// Domineering: Left covers two empty cells of a column, and Right two of a row. In Cram either
// player does either.
#include "bouton/games/boards/board_game.hpp"

namespace bouton::boards {

namespace {

/// Lower bounds for the owner, who plays `along`, from safe and real moves.
///
/// Every second cell of each line `across` gets a token. Each move of the opponent's uses one up.
/// The owner claims pairs of cells, no two of which one move of the opponent's can spoil. A claim
/// gains a move, the tokens under it, and any safe moves that it walls off. The players take turns
/// at the claims, the best first.
template <class Bits>
class Claims {
public:
    Claims(const Bits& cells, std::size_t along, std::size_t across, const Bits& tokens)
        : along_(along), across_(across), free_(cells) {
        const Bits firsts = cells & ~(cells << across);
        const Bits lasts = cells & ~(cells >> across);
        const Bits walled = firsts & lasts;
        const int lead = count_of(claim(within(walled))) - count_of(tokens);

        const Bits before = within(tokens & firsts << across);
        const Bits after = within(tokens & lasts >> across);
        std::array<int, 5> at_least{};  // how many claims gain more than the index
        const Bits walls = claim(before | after);
        at_least[4] = count_of(walls & before & after);
        at_least[3] = count_of(walls);
        at_least[2] = at_least[3] + count_of(claim(within(tokens)));
        at_least[1] = at_least[2] + count_of(claim(within(tokens | walled)));
        at_least[1] += count_of(claim_apart(cells, tokens | tokens >> along));
        at_least[0] = at_least[1] + count_of(claim_apart(cells, cells));

        second = first = lead;
        for (const int claims : at_least) {
            second += claims / 2;
            first += (claims + 1) / 2;
        }
    }

    /// The owner's moves less the opponent's, moving second and moving first.
    int second = 0;
    int first = 0;

private:
    /// A pair is known by its first cell.
    Bits within(const Bits& bits) const { return bits & bits >> along_; }

    Bits claim(Bits pairs) {
        Bits taken = 0;
        while ((pairs = pairs & within(free_)) != 0) {
            const Bits some = pairs & ~(pairs << along_);
            taken = taken | some;
            free_ = free_ & ~(some | some << along_);
        }
        return taken;
    }

    /// Only pairs that lie beside no other claim.
    Bits claim_apart(const Bits& cells, Bits pairs) {
        Bits taken = 0;
        while (true) {
            const Bits used = cells ^ free_;
            pairs = pairs & within(free_ & ~(used << across_ | used >> across_));
            if (pairs == 0) {
                return taken;
            }
            Bits some = pairs & ~(pairs << along_);
            const Bits beside = (some | some << along_) << across_;
            some = some & ~(beside | beside >> along_);
            taken = taken | some;
            free_ = free_ & ~(some | some << along_);
        }
    }

    std::size_t along_;
    std::size_t across_;
    Bits free_;
};

/// The second, fourth and so on of each line, counted in the direction of `step`.
template <class Bits, class Next>
Bits every_second(const Bits& cells, Next next) {
    const Bits twice = cells & next(cells);
    return closure_of<Bits>(twice & ~next(twice),
                            [&](const Bits& bits) -> Bits { return next(next(bits)) & twice; });
}

struct Domineering : PlainRules {
    static constexpr std::size_t planes = 1;

    template <class Board>
    static Board simplified(const Board& board) {
        return board.within(board.around(board.cells()));
    }

    template <class Board, class Visit>
    static void moves(const Board& board, Player mover, Visit visit) {
        using Bits = Board::Bits;
        const std::size_t step = mover == Player::left ? board.stride : 1;
        for_each_bit<Bits>(board.cells() & board.cells() >> step, [&](const Bits& first) {
            visit(board.within(~(first | first << step)), Step::between<Bits>(first, first << step));
        });
    }

    template <class Bits>
    static std::array<int, 2> lead(const Bits& cells, std::size_t along, std::size_t across) {
        const Bits ahead = every_second(cells, [&](const Bits& bits) -> Bits { return bits << across; });
        const Bits back = every_second(cells, [&](const Bits& bits) -> Bits { return bits >> across; });
        const Claims a(cells, along, across, ahead);
        const Claims b(cells, along, across, back);
        return {std::max(a.second, b.second), std::max(a.first, b.first)};
    }

    template <class Board>
    static Estimate estimate(const Board& board) {
        const auto [left_second, left_first] = lead(board.cells(), board.stride, 1);
        const auto [right_second, right_first] = lead(board.cells(), 1, board.stride);
        constexpr std::int64_t one = Estimate::one;
        return {.low = left_second * one,
                .high = -right_second * one,
                .left_first = std::max((left_first - 1) * one, left_second * one - 1),
                .right_first = -std::max((right_first - 1) * one, right_second * one - 1),
                .guess = (left_second + left_first - right_second - right_first) * one / 4};
    }
};

constexpr BoardStyle domineering_style{.title = "Domineering",
                                       .symmetry = {.same = 0x0f, .negated = 0xf0},
                                       .small = 8,
                                       .small_impartial = 10};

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
