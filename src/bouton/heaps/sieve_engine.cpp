// A sieve for subtraction games with large sets, one value at a time. The heaps of value v strike
// out every heap that can reach them, and a heap without a value that is not struck out gets v.
//
// It works on a window of heaps that fits the cache. A sparse set strikes a byte for each heap, and
// a dense one a bit, all at once, from one of eight shifted copies of its bits.
#include <algorithm>

#include "bouton/heaps/engine.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t least_window = 1 << 10;
constexpr std::uint64_t cached_window = 1 << 15;
constexpr std::uint64_t largest_window = 1 << 24;
constexpr std::uint64_t dense_gap = 256;

BOUTON_WIDE void strike_all(std::uint8_t* __restrict struck, const std::uint8_t* __restrict bits,
                            std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) {
        struck[i] |= bits[i];
    }
}

class SieveEngine final : public Engine {
public:
    SieveEngine(EndlessSet& set, std::uint32_t cap, ValueArray& values, Budget& budget)
        : set_(set),
          cap_(cap),
          values_(values),
          budget_(budget),
          heaps_(&budget),
          copies_(&budget),
          struck_(&budget) {
        for (std::uint64_t heap = 0; heap < values.size(); ++heap) {
            if (values[heap] < cap) {
                heaps_of(values[heap]).push_back(heap);
            }
        }
    }

    void step(std::uint64_t wanted) override {
        first_ = values_.size();
        // Every earlier heap is visited once a window, so a thin set needs a long one.
        const std::uint64_t longest =
            std::clamp(4 * first_ / (set_.up_to(first_).size() + 1), cached_window, largest_window);
        size_ = std::clamp(std::max(wanted - first_, first_ / 4), least_window, longest);
        amounts_ = set_.up_to(first_ + size_);
        copy_bits();
        BudgetVector<std::uint32_t> found(size_, cap_, &budget_);
        BudgetVector<std::uint32_t> open(size_, &budget_);
        std::ranges::generate(open, [place = 0U]() mutable { return place++; });
        for (std::uint32_t value = 0; value < cap_ && !open.empty(); ++value) {
            struck_.assign(stride_ != 0 ? size_ / 8 + 1 : size_, 0);
            BudgetVector<std::uint64_t>& heaps = heaps_of(value);
            from_ = to_ = amounts_.size();
            std::ranges::for_each(heaps, [&](std::uint64_t heap) { strike(heap); });
            std::size_t kept = 0;
            for (const std::uint32_t place : open) {
                if ((stride_ != 0 ? struck_[place / 8] >> place % 8 & 1 : struck_[place]) != 0) {
                    open[kept++] = place;
                } else {
                    found[place] = value;
                    heaps.push_back(first_ + place);
                    strike(first_ + place);
                }
            }
            open.resize(kept);
        }
        std::ranges::for_each(found, [&](std::uint32_t value) { values_.push_back(value); });
    }

private:
    BudgetVector<std::uint64_t>& heaps_of(std::size_t value) {
        heaps_.resize(std::max(heaps_.size(), value + 1));
        return heaps_[value];
    }

    /// Bit i of copy c says whether i - c is in the set.
    void copy_bits() {
        const bool is_dense = amounts_.size() * dense_gap > first_ + size_;
        stride_ = is_dense ? (first_ + size_) / 8 + 4 : 0;
        copies_.assign(8 * stride_, 0);
        for (std::size_t copy = 0; copy < 8 && is_dense; ++copy) {
            for (const std::uint64_t amount : amounts_) {
                copies_[copy * stride_ + (amount + copy) / 8] |=
                    static_cast<std::uint8_t>(1U << (amount + copy) % 8);
            }
        }
    }

    /// Requires that the heaps of one value come in rising order.
    void strike(std::uint64_t heap) {
        if (stride_ != 0) {
            const std::size_t copy = (heap - first_) % 8;
            const std::size_t skipped = heap > first_ ? (heap - first_) / 8 : 0;
            strike_all(&struck_[skipped],
                       &copies_[copy * stride_ + (first_ + 8 * skipped + copy - heap) / 8],
                       struck_.size() - skipped);
            budget_.tick(static_cast<std::int64_t>(size_ / 65536 + 1));
            return;
        }
        while (to_ > 0 && heap + amounts_[to_ - 1] >= first_ + size_) {
            --to_;
        }
        while (from_ > 0 && heap + amounts_[from_ - 1] >= first_) {
            --from_;
        }
        std::uint8_t* const struck = struck_.data();
        const std::uint64_t offset = heap - first_;
#pragma GCC unroll 4
        for (const std::uint64_t amount : amounts_.first(to_).subspan(from_)) {
            struck[offset + amount] = 1;
        }
        budget_.tick(static_cast<std::int64_t>((to_ - from_) / 256 + 1));
    }

    EndlessSet& set_;
    std::uint32_t cap_;
    ValueArray& values_;
    Budget& budget_;
    BudgetVector<BudgetVector<std::uint64_t>> heaps_;  // of each value below the cap

    std::uint64_t first_ = 0;  // of the window
    std::uint64_t size_ = 0;
    std::span<const std::uint64_t> amounts_;
    std::size_t from_ = 0;  // the amounts that lead from the last heap into the window
    std::size_t to_ = 0;
    BudgetVector<std::uint8_t> copies_;
    std::size_t stride_ = 0;  // 0 for a sparse set
    BudgetVector<std::uint8_t> struck_;
};

}  // namespace

std::unique_ptr<Engine> sieve_engine(EndlessSet& set, std::uint32_t cap, ValueArray& values,
                                     Budget& budget) {
    return std::make_unique<SieveEngine>(set, cap, values, budget);
}

}  // namespace bouton
