// Wythoff's game: take any number from one of two heaps, or the same number from both.
//
// Theorem (Wythoff, 1907): the mover loses exactly at the pairs floor(k phi) and floor(k phi) + k,
// where phi is the golden ratio. In integers, floor(k phi) = (k + isqrt(5 k^2)) / 2.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/lists/queen_table.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton::game_list {

namespace {

Integer times_phi(const Integer& k) { return (k + isqrt(5 * k * k)) / 2; }

/// The other heap of the one losing pair that has this heap.
Integer partner(const Integer& heap) {
    const Integer k = times_phi(heap + 1) - (heap + 1);
    return times_phi(k) == heap ? heap + k : k;
}

class Wythoff final : public ListGame {
public:
    Wythoff(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Wythoff's game"), .signature = {.names = {"a", "b"}}},
                   setup.misere, budget),
          table_(budget) {}

    List read(const std::vector<std::string>& words) const override {
        return read_two_numbers(words, tr("heap"));
    }

    bool options(const List& heaps, const ListVisit& visit) const override {
        for (const auto& [first, second] : {std::pair{1, 1}, {1, 0}, {0, 1}}) {
            for (List next{heaps[0] - first, heaps[1] - second}; next[0] >= 0 && next[1] >= 0;
                 next[0] -= first, next[1] -= second) {
                if (!visit(next)) {
                    return false;
                }
            }
        }
        return true;
    }

    Integer least_positions(const List& heaps) const override {
        return (heaps[0] + 1) * (heaps[1] + 1);
    }

    std::string reason() const override {
        return std::string(tr(
                   "Wythoff's theorem: the losing pairs are floor(k phi) and floor(k phi) + k")) +
               (used_table_ ? tr("; and by a table of the Grundy values of all smaller pairs")
                            : "");
    }

    bool wins(const List& heaps) override {
        return std::min(heaps[0], heaps[1]) != times_phi(abs(heaps[0] - heaps[1]));
    }

    Integer value(const List& heaps) override {
        if (!wins(heaps)) {
            return 0;
        }
        Integer found = table_.value(heaps[0], heaps[1]);
        used_table_ = true;
        return found;
    }

    void winning_moves(const List& heaps, const ListVisit& visit) override {
        const Integer both = std::min(heaps[0], heaps[1]) - times_phi(abs(heaps[0] - heaps[1]));
        for (const List& next :
             {List{heaps[0] - both, heaps[1] - both}, List{partner(heaps[1]), heaps[1]},
              List{heaps[0], partner(heaps[0])}}) {
            if (next < heaps && !visit(next)) {
                return;
            }
        }
    }

    std::string text_of(const List& heaps) const override { return numbers_text(heaps, "heaps"); }

    MoveName name_move(const List& heaps, const List& next) const override {
        if (heaps[0] == next[0]) {
            return {Action::take_from_heaps, {(heaps[1] - next[1]).to_string(), "2"}};
        }
        const std::string taken = (heaps[0] - next[0]).to_string();
        return heaps[1] == next[1] ? MoveName{Action::take_from_heaps, {taken, "1"}}
                                   : MoveName{Action::take_from_both, {taken}};
    }

    std::vector<std::string> lesson(const List& heaps, std::size_t /*most*/) override {
        const Integer k = abs(heaps[0] - heaps[1]);
        const std::string idea = tr(
            "The losing pairs are 0 0, 1 2, 3 5, 4 7 and so on: one for each difference k, whose "
            "smaller heap is the least number not yet used. So no move leads from one to another, "
            "and a move leads to one from anywhere else. That smaller heap is floor(k phi), where "
            "phi is the golden ratio.");
        return {idea,
                "",
                fmt::format("  k = {}", k),
                fmt::format("  floor(k phi) = (k + isqrt(5 k^2)) // 2 = {}", times_phi(k)),
                "",
                wins(heaps) ? tr("The smaller heap is {}, so this is no losing pair.",
                                 std::min(heaps[0], heaps[1]).to_string())
                            : tr("The smaller heap is {}, so this is a losing pair.",
                                 std::min(heaps[0], heaps[1]).to_string())};
    }

private:
    QueenTable table_;
    bool used_table_ = false;
};

}  // namespace

BuiltIn wythoff() {
    return {
        .name = "wythoff",
        .rules =
            tr("Take any number of stones from one of two heaps, or the same number from both. Who "
               "cannot move loses."),
        .position = tr("the sizes of the two heaps"),
        .example_position = {"9", "12"},
        .open = BuiltIn::opener<Wythoff>(),
        .code = plain_rules("wythoff"),
    };
}

}  // namespace bouton::game_list
