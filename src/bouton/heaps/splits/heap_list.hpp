// Heaps whose splits are marked for every total, each by the kernel that suits it.
#pragma once

#include "bouton/base/budget.hpp"
#include "bouton/heaps/splits/fold_kernel.hpp"
#include "bouton/heaps/splits/sparse_space.hpp"

namespace bouton {

/// How the values are folded, and the folded values of the latest heaps.
class Folding {
public:
    /// No heap beyond this is folded.
    static constexpr std::uint64_t reach = 1 << 19;

    /// Takes the smallest fold that holds nearly all of the recent values, if there is one.
    Folding(const ValueArray& values, const SparseSpace& space,
            const BudgetVector<MarkedHeap>& rare, VectorTarget target, Budget& budget);

    /// A size of 0 folds nothing.
    Fold fold() const { return fold_; }

    /// Takes in the values from `heap` on, and makes room for `more`.
    void update(std::uint64_t heap, std::size_t more);
    /// Where a heap's byte is. The byte of a common value is fold_of() it.
    std::uint8_t* place_of(std::uint64_t heap) const {
        return bytes_.as<std::uint8_t>() + (heap - origin_);
    }
    static std::uint8_t fold_of(Fold fold, std::uint32_t value) {
        return value < fold.limit ? static_cast<std::uint8_t>(value & (fold.size - 1)) : unfolded;
    }

private:
    friend class HeapList;

    const ValueArray& values_;
    SparseSpace space_;
    const BudgetVector<MarkedHeap>& rare_;
    Budget& budget_;
    Fold fold_;
    FoldKernel kernel_;
    std::array<FoldMask, 2> masks_{};  // for a common heap, and a rare one
    Pages bytes_;
    std::uint64_t origin_;
};

class HeapList {
public:
    HeapList(const Folding& folding, Budget& budget)
        : folding_(folding), folded_{Folded(&budget), Folded(&budget)}, others_(&budget) {}

    void add(const MarkedHeap& one);
    /// Of a total, in hundredths of a cycle, roughly.
    std::uint64_t cost() const;

    /// Adds the splits of 32 totals from an even one on: at least those that are mixed and below
    /// the fold's limit, if the heap is rare. Requires partners that have values, and are at
    /// least 1.
    void mark(std::uint64_t total, const ValueSets& sets, Marker& marker) const;

private:
    using Folded = BudgetVector<FoldedHeap>;

    const Folding& folding_;
    std::array<Folded, 2> folded_;  // the common heaps, and the rare
    BudgetVector<MarkedHeap> others_;
};

}  // namespace bouton
