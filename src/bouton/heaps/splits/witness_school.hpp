// Learns witnesses: common heaps whose splits show that the rare values are options.
//
// Where the marks lack such a value, a search has to find it. Those misses may take a part of the
// time that the marks do. When they take more, some of the heaps that they found become witnesses.
#pragma once

#include <array>
#include <cstdint>

#include "bouton/heaps/splits/mark_kernel.hpp"
#include "bouton/heaps/splits/split_search.hpp"

namespace bouton {

class WitnessSchool {
public:
    struct Miss {
        std::uint64_t heap = 0;
        std::uint32_t value = 0;
        std::uint64_t found = 0;  ///< The smaller heap of the first split that is worth it.
    };

    /// A witness of at least `far` is preferred, since other threads mark those.
    WitnessSchool(const ValueArray& values, const SplitSearch& search, std::uint64_t far)
        : values_(values), search_(search), far_(far) {}

    void note(const Miss& miss);

    /// Adds to the witnesses, and forgets the misses. They were among so many totals, whose marks
    /// had that cost, as HeapList::cost() counts it.
    void teach(BudgetVector<MarkedHeap>& witnesses, std::uint64_t totals,
               std::uint64_t cost_of_marks);

private:
    std::uint64_t draw() { return (random_ = random_ * 6'364'136'223'846'793'005 + 1) >> 33; }

    const ValueArray& values_;
    const SplitSearch& search_;
    std::uint64_t far_;
    std::array<Miss, 64> sample_{};  // a fair one
    std::uint64_t misses_ = 0;
    std::uint64_t cost_ = 0;
    std::uint64_t random_ = 1;
};

}  // namespace bouton
