// All-but subtraction games: take any amount that is not in a finite set. Their values are always
// arithmetic periodic (Siegel, 2005).
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/heaps/nim_sequence.hpp"

namespace bouton::game_list {

namespace {

std::vector<Amounts> all_amounts_but(const std::vector<std::uint64_t>& barred) {
    std::vector<Amounts> ranges(1);
    for (const std::uint64_t amount : barred) {
        ranges.back().most = amount - 1;
        ranges.push_back({.least = amount + 1});
    }
    std::erase_if(ranges, [](const Amounts& range) { return range.least > range.most; });
    return ranges;
}

class AllButTheorem final : public HeapTheorem {
public:
    AllButTheorem(std::vector<std::uint64_t> barred, bool misere, Budget& budget)
        : HeapTheorem(misere), barred_(std::move(barred)), sequence_(recurrence(), budget) {}

    std::string reason() const override { return sequence_.method(); }
    NimSequence* sequence() override { return &sequence_; }
    Integer value_of(const Integer& heap) override { return sequence_.value(heap); }

    std::optional<Heaps> some_option(const Integer& heap) override {
        const Word least = all_amounts_but(barred_)[0].least;
        return heap < least ? std::nullopt : std::optional(Heaps{heap - least});
    }

    /// Each place in the period takes a given value once at most.
    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        sequence_.extend(heap + 1);
        const std::optional<Proof>& proof = sequence_.proof();
        const Period period =
            proof ? proof->period : Period{.preperiod = sequence_.values().size(), .period = 0};
        for (std::uint64_t first = 0; first < period.preperiod + period.period; ++first) {
            const Integer rise = value - sequence_.known(first);
            const Integer turns = first >= period.preperiod && rise > 0 ? rise / period.saltus : 0;
            if (const Integer left = turns * period.period + first;
                turns * period.saltus == rise && left < heap && !is_barred(heap - left)) {
                options.add({left});
            }
        }
    }

private:
    Recurrence recurrence() const {
        const std::uint64_t most = barred_.empty() ? 0 : barred_.back();
        return {
            .identity = fmt::format("all-but {}", fmt::join(barred_, ",")),
            .engine = [this](ValueArray& values,
                             Budget& budget) { return all_but_engine(barred_, values, budget); },
            .prove = [most](const ValueArray& values,
                            Budget& budget) { return prove_all_but_period(most, values, budget); },
            .shortest_proof = 2 * most};
    }

    bool is_barred(const Integer& amount) const {
        return amount.is_small() &&
               std::ranges::binary_search(barred_, static_cast<std::uint64_t>(amount.small()));
    }

    std::vector<std::uint64_t> barred_;
    NimSequence sequence_;
};

}  // namespace

BuiltIn all_but() {
    return {
        .name = "all-but",
        .rules = tr("Take from one heap any amount that is not in s. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"10", "7"},
        .parameters = {{.name = "s",
                        .meaning = tr("the amounts that are barred"),
                        .example = "2,3"}},
        .open = [](const Setup& setup, Budget& budget) -> std::unique_ptr<Game> {
            const std::vector<std::uint64_t> barred = read_amounts(setup.parameters, "s");
            return std::make_unique<HeapGame>(
                fmt::format("{} (s = {})", tr_later("All-but subtraction game"),
                            describe_set(barred)),
                HeapMoves{.ranges = all_amounts_but(barred)},
                std::make_unique<AllButTheorem>(barred, setup.misere, budget), setup.misere,
                budget);
        },
        .code = plain_rules("all_but"),
    };
}

}  // namespace bouton::game_list
