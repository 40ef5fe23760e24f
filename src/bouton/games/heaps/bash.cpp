// The Bash game: take 1 to m stones from one heap.
//
// Theorem: a heap of n has the Grundy value n mod (m + 1). By induction, its options have every
// other remainder that a smaller heap has, and none has its own.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/games/numbers.hpp"

namespace bouton::game_list {

namespace {

class BashTheorem final : public HeapTheorem {
public:
    BashTheorem(const Integer& most, bool misere) : HeapTheorem(misere), round_(most + 1) {}

    std::string reason() const override {
        return tr("the theorem that a heap of n has the Grundy value n mod (m + 1)");
    }
    std::optional<StatedPeriod> stated_period() const override {
        return StatedPeriod{0, round_, 0};
    }
    Integer value_of(const Integer& heap) override { return heap % round_; }
    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        if (const Integer count = (heap - value) % round_;
            value < round_ && count != 0 && count <= heap) {
            options.add({heap - count});
        }
    }

private:
    Integer round_;
};

class Bash final : public HeapGame {
public:
    Bash(bool misere, Budget& budget, const Integer& most)
        : HeapGame(fmt::format("{} (m = {})", tr_later("Bash game"), most.to_string()),
                   {.ranges = {{.most = most.is_small() ? static_cast<Word>(most.small())
                                                        : Amounts::any}}},
                   std::make_unique<BashTheorem>(most, misere), misere, budget),
          most_(most) {}

private:
    std::vector<std::string> lesson(const State& state, std::size_t most) override {
        const std::string round = (most_ + 1).to_string();
        std::vector<std::string> lines{
            tr("Whatever one player takes, k, the other can answer with {0} - k. So whole "
               "rounds of {0} stones make no difference, and only the remainder counts:",
               round),
            ""};
        std::vector<Integer> remainders;
        for (const Literal& heap : state.parts) {
            const auto [rounds, remainder] = divmod(heap.number, most_ + 1);
            remainders.push_back(remainder);
            if (remainders.size() <= most) {
                lines.push_back(
                    fmt::format("  {} = {} * {} + {}", heap.number, rounds, round, remainder));
            }
        }
        lines.emplace_back();
        if (remainders.size() == 1) {
            lines.push_back(strategy_for_one_heap(remainders[0]));
            return lines;
        }
        lines.insert(lines.end(), {tr("The remainders then play like heaps of Nim."), ""});
        std::ranges::move(show_nim_sum(remainders), std::back_inserter(lines));
        lines.insert(lines.end(), {"", strategy_for_a_sum(state)});
        return lines;
    }

    std::string strategy_for_one_heap(const Integer& remainder) const {
        const std::string round = (most_ + 1).to_string();
        if (remainder == 0) {
            return tr(
                "The remainder is 0. The opponent answers every k with {0} - k, so the heap stays "
                "a "
                "multiple of {0} until the opponent takes the last stone.",
                round);
        }
        return tr(
            "The remainder is {1}. Take {1}, which leaves a multiple of {0}. From then on answer "
            "every k with {0} - k, and the last stone is yours.",
            round, remainder);
    }

    std::string strategy_for_a_sum(const State& state) {
        const Choices winning = theorem()->choices(state, 1);
        if (winning.first_best.empty()) {
            return tr(
                "The xor is 0. A move changes one remainder, and so the xor. The opponent "
                "answers by making it 0 again, and in the end takes the last stone.");
        }
        const Play& play = winning.first_best[0];
        return tr(
            "The xor is not 0, so {}. That heap's remainder becomes {}, and the xor 0. Answer "
            "every "
            "move by making it 0 again, and the last stone is yours.",
            describe_move(state, play), theorem()->value_of(play.into[0].number));
    }

    Integer most_;
};

}  // namespace

BuiltIn bash() {
    return {
        .name = "bash",
        .rules = tr("Take 1 to m stones from one heap. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"23", "7"},
        .parameters = {{.name = "m",
                        .meaning = tr("the most that a move may take"),
                        .example = "2"}},
        .open = [](const Setup& setup, Budget& budget) -> std::unique_ptr<Game> {
            return std::make_unique<Bash>(setup.misere, budget, setup.parameters.integer("m", 1));
        },
        .code = plain_rules("bash"),
    };
}

}  // namespace bouton::game_list
