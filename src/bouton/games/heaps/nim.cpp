// Nim: take any number of stones from one heap.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/heaps/nim_theorem.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton::game_list {

namespace {

class Nim final : public HeapGame {
public:
    Nim(bool misere, Budget& budget)
        : HeapGame("Nim", {.ranges = {Amounts()}}, std::make_unique<NimTheorem>(misere), misere,
                   budget) {}

private:
    std::vector<std::string> lesson(const State& state, std::size_t /*most*/) override {
        const auto heaps = mapped(state.parts, &Literal::number);
        std::vector<std::string> lines = show_nim_sum(heaps);
        lines.emplace_back();
        const Choices winning = theorem()->choices(state, 1);
        if (winning.first_best.empty()) {
            lines.emplace_back(
                tr("The xor is 0: every column is even. A move changes one heap only, so it makes "
                   "some "
                   "column odd, and the opponent can then make them all even again. With no stones "
                   "left "
                   "the xor is 0 too, so it is the opponent who takes the last stone."));
            return lines;
        }
        const Play& play = winning.first_best[0];
        const Integer sum = theorem()->grundy(state);
        lines.push_back(tr(
            "The xor is not 0, and its highest power is {0}. Heap {1} holds that power, so it gets "
            "smaller when every odd column is flipped in it: {2} xor {3} = {4}. Taking {5} from it "
            "makes every column even, and so restores an xor of 0.",
            power_of_two(sum.bit_length() - 1), play.part + 1, heaps[play.part], sum,
            play.into[0].number, heaps[play.part] - play.into[0].number));
        lines.back() +=
            tr(" Any reply makes some column odd again. Keep restoring 0, and the last stone is "
               "yours.");
        return lines;
    }
};

BOUTON_WIDE std::uint64_t nim_sum_of(std::span<const std::uint64_t> heaps) {
    std::uint64_t sum = 0;
    for (const std::uint64_t heap : heaps) {
        sum ^= heap;
    }
    return sum;
}

class NimTally final : public Tally {
public:
    void take_all(std::size_t /*argument*/, std::span<const std::uint64_t> heaps) override {
        sum_ ^= nim_sum_of(heaps);
    }
    void take(std::size_t /*argument*/, const Integer& heap) override { sum_ ^= heap; }
    Score finish() override {
        return Score(std::exchange(sum_, 0) == 0 ? Outcome::loss : Outcome::win);
    }

private:
    Integer sum_;
};

}  // namespace

BuiltIn nim() {
    return {
        .name = "nim",
        .rules = tr("Take any number of stones from one heap. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"3", "4", "5"},
        .open = [](const Setup& setup, Budget& budget) -> std::unique_ptr<Game> {
            return std::make_unique<Nim>(setup.misere, budget);
        },
        .tally = [](Budget& /*budget*/) -> std::unique_ptr<Tally> {
            return std::make_unique<NimTally>();
        },
        .code = plain_rules("nim"),
    };
}

}  // namespace bouton::game_list
