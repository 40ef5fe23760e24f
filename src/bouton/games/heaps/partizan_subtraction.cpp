// Partizan subtraction: each player has their own set of amounts to take from a heap.
#include <fmt/core.h>

#include <algorithm>

#include "bouton/games/built_in.hpp"
#include "bouton/games/numbers.hpp"

namespace bouton {

namespace {

class PartizanSubtraction final : public TextRules {
public:
    PartizanSubtraction(const Parameters& parameters, Budget& budget)
        : amounts_{read_amounts(parameters, "left"), read_amounts(parameters, "right")},
          values_(&budget) {}

    std::string title() const override {
        return fmt::format("Partizan subtraction game (left = {}; right = {})",
                           describe_set(amounts_[0]), describe_set(amounts_[1]));
    }
    std::string method() const override { return "the canonical forms of the independent parts"; }
    std::string part_name() const override { return "n"; }
    bool has_heaps() const override { return true; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, "the size of each heap, as in 10 7");
        std::vector<Literal> heaps;
        for (Integer& heap : read_numbers(words, "heap", 0)) {
            heaps.push_back(Literal::of(std::move(heap)));
        }
        return heaps;
    }

    bool moves(const Literal& heap, Player mover, const Visit& visit) override {
        return std::ranges::all_of(
            amounts_[static_cast<std::size_t>(mover)], [&](std::uint64_t amount) {
                return amount > heap.number ||
                       visit(Literal::of(heap.number - amount), fmt::format("take {}", amount));
            });
    }

    void add_to(parts::Sum& sum, const Literal& heap) override {
        Forms& forms = sum.forms();
        forms.budget().require_memory(heap.number * sizeof(Form), "the table of values");
        while (values_.size() <= heap.number) {
            forms.budget().tick();
            forms.budget().count_positions();
            Sides sides(forms.budget());
            for (const Player side : both_players) {
                for (const std::uint64_t amount : amounts_[static_cast<std::size_t>(side)]) {
                    if (amount <= values_.size()) {
                        sides[side].push_back(values_[values_.size() - amount]);
                    }
                }
            }
            values_.push_back(sides.make(forms));
        }
        sum.add(values_[static_cast<std::size_t>(heap.number.small())]);
    }

private:
    std::array<std::vector<std::uint64_t>, 2> amounts_;
    BudgetVector<Form> values_;
};

}  // namespace

namespace game_list {

BuiltIn partizan_subtraction() {
    return {
        .name = "partizan-subtraction",
        .rules = "Take from one heap an amount that is in your own set. Who cannot move loses.",
        .position = "the size of each heap",
        .example_position = {"10", "4"},
        .parameters = {{.name = "left",
                        .meaning = "the amounts that Left may take",
                        .example = "1,3"},
                       {.name = "right", .meaning = "those of Right", .example = "2,3"}},
        .text_rules =
            [](const Parameters& parameters, Budget& budget) {
                return std::make_unique<PartizanSubtraction>(parameters, budget);
            },
    };
}

}  // namespace game_list

}  // namespace bouton
