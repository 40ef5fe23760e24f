#include "bouton/search/dense/pick_game.hpp"

#include <algorithm>
#include <bit>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/minimax/minimax.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_items = 62;
constexpr std::size_t least_items_for_a_table = 9;
constexpr std::size_t usual_block_bits = 11;

/// A position is the set of remaining items, and its size tells whose turn it is.
class PickRules final : public Rules {
public:
    explicit PickRules(const PickGame& game) : Rules({.scoring = true}), game_(game) {}

    void moves(Position items, Player /*mover*/, Moves& out) override {
        const auto picked = game_.items() - static_cast<std::size_t>(std::popcount(items[0]));
        for (Word rest = items[0]; rest != 0; rest &= rest - 1) {
            const auto item = static_cast<std::size_t>(std::countr_zero(rest));
            out.award(Points::of(game_.gains[picked % 2][item]));
            if (!out.add(items[0] ^ Word{1} << item)) {
                return;
            }
        }
    }
    Literal literal_of(Position items) override { return Literal::of(items[0]); }

private:
    const PickGame& game_;
};

}  // namespace

std::vector<Integer> margins_by_minimax(const PickGame& game, Budget& budget) {
    PickRules rules(game);
    Lookout unposted;
    Minimax search(rules, Goal::score, budget, unposted);
    const Word all = (Word{1} << game.items()) - 1;
    std::vector<Integer> margins;
    margins.reserve(game.items());
    for (std::size_t item = 0; item < game.items(); ++item) {
        const Word rest = all ^ Word { 1 } << item;
        margins.push_back(game.gains[0][item] -
                          search.solve({&rest, 1}, Player::left).score.points());
    }
    return margins;
}

std::vector<Integer> margins_of_first_picks(const PickGame& game, Budget& budget) {
    const std::size_t items = game.items();
    if (items > most_items) {
        throw LimitError(
            tr("a search of {0} items would need a table of 2^{0} positions, which no --max-memory "
               "can hold. The most is {1} items.",
               items, most_items));
    }
    if (items >= least_items_for_a_table) {
        const auto block_bits = static_cast<unsigned>(std::min(items, usual_block_bits));
        if (auto margins = margins_by_table(game, budget, best_vector_target(), block_bits)) {
            return std::move(*margins);
        }
    }
    return margins_by_minimax(game, budget);
}

}  // namespace bouton
