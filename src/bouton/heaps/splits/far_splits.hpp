// The parallel part of a round: the values of the splits whose heaps are both known when it starts.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "bouton/core/crew.hpp"
#include "bouton/heaps/splits/far_kernel.hpp"
#include "bouton/heaps/splits/sparse_space.hpp"

namespace bouton {

struct FarPlan {
    /// Of a round: a multiple of block_totals. No smaller heap is listed, so a listed heap's
    /// partner is always known.
    std::size_t totals = block_totals;
    /// How far before the first unknown heap a round may start.
    std::uint64_t overlap = 0;
    /// The heaps below this are listed, and the planes go back as far.
    std::uint64_t reach = 0;
    /// Every heap is listed, as it comes, and so every far split is found. It holds up to `reach`.
    bool dense = false;
    /// If not dense: all its rare heaps are listed, which finds every split that it calls mixed.
    /// The other values are only sought, with this many common heaps of each value.
    std::optional<SparseSpace> space;
    std::size_t witnesses = 0;
};

class FarSplits {
public:
    /// The plan holds for values below the census's bound. Requires a reach below 2^32.
    FarSplits(const FarPlan& plan, const Census& census, const ValueArray& values, Budget& budget);

    static std::uint64_t plane_bytes(const FarPlan& plan, std::uint32_t bound);

    /// Fills sets() and complete() for the totals from `first` on.
    void find(std::uint64_t first, Crew& crew, VectorTarget target);

    std::size_t words() const { return words_; }
    /// Laid out as Round wants them.
    std::uint64_t* sets() { return sets_.data(); }
    std::uint64_t* complete(std::size_t parity) { return &complete_[parity * words_]; }

private:
    using Heaps = BudgetVector<std::uint32_t>;

    template <class Value>
    void take_in(std::span<Value> known);
    void slide();
    void survey(std::uint64_t first);
    void find_value(std::uint64_t first, std::uint32_t value, Lanes& found,
                    VectorTarget target) const;

    FarPlan plan_;
    const ValueArray& values_;
    std::uint32_t bound_;
    std::size_t words_;
    std::uint32_t largest_;
    std::uint32_t largest_lately_ = 0;

    std::size_t stride_;
    Pages planes_;
    std::int64_t origin_;                     // the heap of the planes' bit 0
    std::uint64_t next_;                      // the first heap that is not in them
    BudgetVector<std::uint64_t> last_heaps_;  // of each value, or 0

    Heaps order_;
    Heaps ranks_;
    Heaps in_reach_;  // the part of order_ whose planes are not empty
    BudgetVector<Heaps> rare_;
    BudgetVector<Heaps> common_;
    BudgetVector<HeapList> lists_;  // views of rare_, and then of common_

    Pages rows_;                                        // the Lanes of each block and value
    std::vector<std::atomic<std::uint32_t>> finished_;  // tasks, of each 64 rows
    BudgetVector<std::uint64_t> sets_;
    BudgetVector<std::uint64_t> complete_;
};

}  // namespace bouton
