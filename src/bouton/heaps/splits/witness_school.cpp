#include "bouton/heaps/splits/witness_school.hpp"

#include <algorithm>

namespace bouton {

namespace {

// Costs are in hundredths of a cycle. They only steer the speed.
constexpr std::uint64_t cost_of_a_miss = 8000;
constexpr std::uint64_t cost_of_a_byte = 4;
constexpr std::uint64_t always_allowed = 400;
constexpr std::uint64_t marks_to_misses = 8;

constexpr std::uint64_t choice_of_heaps = 1 << 13;
constexpr std::size_t most_witnesses = 1 << 14;

}  // namespace

void WitnessSchool::note(const Miss& miss) {
    cost_ += cost_of_a_miss + miss.found * values_.width() * cost_of_a_byte;
    if (const std::uint64_t place = misses_ < sample_.size() ? misses_ : draw() % (misses_ + 1);
        place < sample_.size()) {
        sample_[place] = miss;
    }
    ++misses_;
}

void WitnessSchool::teach(BudgetVector<MarkedHeap>& witnesses, std::uint64_t totals,
                          std::uint64_t cost_of_marks) {
    const std::uint64_t allowed = totals * (cost_of_marks / marks_to_misses + always_allowed);
    const std::uint64_t wanted = cost_ > allowed ? 4 * cost_ / allowed - 3 : 0;
    for (const Miss& miss :
         std::span(sample_).first(std::min({wanted, misses_, std::uint64_t{sample_.size()}}))) {
        const std::uint64_t first = far_ + draw() % std::min(choice_of_heaps, miss.heap / 4);
        const std::uint64_t far =
            search_.within(miss.heap, first, first + choice_of_heaps, miss.value);
        const std::uint64_t heap = far != 0 ? far : miss.found;
        if (witnesses.size() < most_witnesses &&
            std::ranges::count(witnesses, heap, &MarkedHeap::heap) == 0) {
            witnesses.push_back({.heap = heap, .value = values_[heap]});
        }
    }
    misses_ = cost_ = 0;
}

}  // namespace bouton
