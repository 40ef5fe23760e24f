// Grundy's game: split a heap into two of different sizes. No period is known.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/heaps/nim_sequence.hpp"

namespace bouton::game_list {

namespace {

TakeAndBreak unequal_splits() {
    TakeAndBreak rules{.unequal = true};
    rules.leaving[2] = {0};  // take nothing, and leave two heaps
    return rules;
}

/// Optional: it lets `judge` answer a long input as that streams in.
class GrundyTally final : public Tally {
public:
    explicit GrundyTally(Budget& budget) : sequence_(Recurrence::of(rules_), budget) {}

    void take(std::size_t /*argument*/, const Integer& heap) override {
        sum_ ^= sequence_.value(heap);
    }
    Score finish() override {
        return Score(std::exchange(sum_, 0) == 0 ? Outcome::loss : Outcome::win);
    }

private:
    TakeAndBreak rules_ = unequal_splits();
    NimSequence sequence_;
    Integer sum_;
};

}  // namespace

BuiltIn grundy() {
    return {
        .name = "grundy",
        .rules = tr("Split a heap into two of different sizes. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"9", "5"},
        .open =
            [](const Setup& setup, Budget& budget) {
                return take_and_break_game(tr_later("Grundy's game"), unequal_splits(),
                                           setup.misere, budget);
            },
        .tally = [](Budget& budget) -> std::unique_ptr<Tally> {
            return std::make_unique<GrundyTally>(budget);
        },
    };
}

}  // namespace bouton::game_list
