// Games in which no move splits a heap. The options of 8 heaps in a row by one amount lie side by
// side, so they are marked as the splits of 8 totals are, with a heap of value 0 standing for the
// amount.
#include <algorithm>

#include "bouton/heaps/engine.hpp"
#include "bouton/heaps/splits/rounds.hpp"

namespace bouton {

namespace {

class WholeHeapEngine final : public Engine {
public:
    WholeHeapEngine(const TakeAndBreak& rules, ValueArray& values, Budget& budget)
        : rules_(rules),
          values_(values),
          budget_(budget),
          words_(std::bit_ceil((rules.leaving[1].size() + 1) / 64 + 1)),
          sets_(tile_totals * words_, &budget),
          far_(&budget) {}

    void step(std::uint64_t wanted) override {
        std::uint64_t options = 0;
        for (; options == 0 || (values_.size() < wanted && options < options_in_a_step);
             options += far_.size() + 64) {
            settle_tile(std::min(wanted - values_.size(), std::uint64_t{tile_totals}));
        }
        budget_.tick(static_cast<std::int64_t>(options / 64));
    }

private:
    void settle_tile(std::uint64_t count) {
        const std::uint64_t first = values_.size();
        const std::span<const std::uint64_t> amounts = rules_.leaving[1];
        const auto near = static_cast<std::size_t>(std::ranges::lower_bound(amounts, tile_totals) -
                                                   amounts.begin());
        while (near + far_.size() < amounts.size() && amounts[near + far_.size()] < first) {
            far_.push_back({.heap = amounts[near + far_.size()]});
        }
        if (!marker_ || width_ != values_.width()) {
            marker_.emplace(width_ = values_.width(), best_vector_target());
        }
        std::ranges::fill(sets_, 0);
        // A narrow value cannot mark more words than it has room for.
        const ValueSets sets{.first = sets_.data(),
                             .words = std::min<std::size_t>(words_, width_ == 1 ? 4 : words_),
                             .set_stride = words_};
        marker_->mark(values_.bytes().data() + first * width_, far_, sets);
        for (std::uint64_t place = 0; place < count; ++place) {
            const std::uint64_t heap = first + place;
            const auto add = [&](std::uint32_t value) {
                sets.word(place, value / 64) |= std::uint64_t{1} << value % 64;
            };
            for (const auto some : {amounts.first(near), amounts.subspan(near + far_.size())}) {
                for (auto taken = some.begin(); taken != some.end() && *taken < heap; ++taken) {
                    add(values_[heap - *taken]);
                }
            }
            const std::vector<std::uint64_t>& whole = rules_.leaving[0];
            for (; next_whole_ < whole.size() && whole[next_whole_] <= heap; ++next_whole_) {
                sets.word(place, 0) |= whole[next_whole_] == heap ? 1U : 0U;
            }
            values_.push_back(least_absent(
                words_, [&](std::size_t word) { return sets.word(place, word); },
                [](std::uint32_t /*value*/) { return false; }));
        }
    }

    const TakeAndBreak& rules_;
    ValueArray& values_;
    Budget& budget_;
    std::size_t words_;  // a value is at most the number of moves
    BudgetVector<std::uint64_t> sets_;
    BudgetVector<MarkedHeap> far_;  // the amounts from 8 on that leave a heap of the whole tile
    std::size_t next_whole_ = 0;
    std::optional<Marker> marker_;
    std::size_t width_ = 0;
};

}  // namespace

std::unique_ptr<Engine> whole_heap_engine(const TakeAndBreak& rules, ValueArray& values,
                                          Budget& budget) {
    if (rules.leaving[1].size() + 1 >= 1 << 16) {
        return plain_engine(rules, values, budget);
    }
    return std::make_unique<WholeHeapEngine>(rules, values, budget);
}

}  // namespace bouton
