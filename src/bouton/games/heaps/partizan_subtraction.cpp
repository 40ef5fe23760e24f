// Partizan subtraction: each player has their own set of amounts to take from a heap.
#include "bouton/base/wording.hpp"
#include "bouton/games/heaps/heap_rules.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/valued_game.hpp"

namespace bouton::game_list {

namespace {

class PartizanSubtraction final : public ValuedGameWithRules {
public:
    PartizanSubtraction(const Setup& setup, Budget& budget)
        : ValuedGameWithRules(
              {.title =
                   fmt::format("{} (left = {}; right = {})", tr_later("Partizan subtraction game"),
                               describe_set(read_amounts(setup.parameters, "left")),
                               describe_set(read_amounts(setup.parameters, "right"))),
               .part_name = "n",
               .has_heaps = true,
               .method = tr("the canonical forms of the independent parts")},
              setup, budget),
          amounts_{read_amounts(setup.parameters, "left"),
                   read_amounts(setup.parameters, "right")} {}

    Figure figure(const Literal& heap) override {
        return {.shape = Figure::Shape::heaps, .data = heap};
    }

    Part part_of(const Literal& heap) override { return {this, {HeapRules::word_of(heap.number)}}; }

private:
    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, tr("the size of each heap, as in 10 7"));
        std::vector<Literal> heaps;
        for (Integer& heap : read_numbers(words, tr("heap"), 0)) {
            heaps.push_back(Literal::of(std::move(heap)));
        }
        return heaps;
    }

    void moves(Position heap, Player mover, Moves& out) override {
        for (const Player side : sides_of(mover)) {
            for (const Word amount : amounts_[static_cast<std::size_t>(side)]) {
                if (amount <= heap[0] && !out.add(heap[0] - amount)) {
                    return;
                }
            }
        }
    }
    Literal literal_of(Position heap) override { return Literal::of(heap[0]); }
    bool is_ranked() const override { return true; }
    LeastWork least_work(Position heap, bool exhaustive) override {
        return {.positions = exhaustive ? heap[0] : 0};
    }

    std::vector<MoveName> name_move(const Literal& heap, Player /*side*/,
                                    const Play& play) override {
        return {{Action::take, {(heap.number - play.into[0].number).to_string()}}};
    }

    std::array<std::vector<Word>, 2> amounts_;
};

}  // namespace

BuiltIn partizan_subtraction() {
    return {
        .name = "partizan-subtraction",
        .rules = tr("Take from one heap an amount that is in your own set. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"10", "4"},
        .parameters = {{.name = "left",
                        .meaning = tr("the amounts that Left may take"),
                        .example = "1,3"},
                       {.name = "right", .meaning = tr("those of Right"), .example = "2,3"}},
        .open = BuiltIn::opener<PartizanSubtraction>(),
    };
}

}  // namespace bouton::game_list
