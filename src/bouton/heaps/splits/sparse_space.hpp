// Rare and common values (Berlekamp, Conway and Guy, Winning Ways, chapter 4).
//
// A mask makes a heap *common* if its value has an odd number of the mask's bits, and *rare* if
// not. Two common heaps, or two rare ones, xor to a rare value. So a split has a common value only
// if one of its heaps is rare, and a good mask leaves few of those.
//
// If all the splitting moves take amounts of one parity, the heap's own parity can join the mask.
#pragma once

#include <bit>
#include <cstdint>

#include "bouton/heaps/take_and_break.hpp"
#include "bouton/heaps/value_array.hpp"

namespace bouton {

struct SparseSpace {
    std::uint32_t mask = 0;
    bool by_parity = false;
    bool takes_odd = false;  ///< With by_parity: a splitting move takes an odd amount.

    /// Whether two heaps with this total and this xor are one rare and one common.
    bool is_mixed(std::uint64_t total, std::uint32_t value) const {
        return (std::popcount(value & mask) % 2 != 0) != (by_parity && total % 2 != 0);
    }
    bool is_rare(std::uint64_t heap, std::uint32_t value) const {
        return !is_mixed(heap - (takes_odd ? 1 : 0), value);
    }
    friend bool operator==(const SparseSpace&, const SparseSpace&) = default;
};

/// How many heaps from 1 on have each value, the even and the odd apart.
class Census {
public:
    explicit Census(Budget& budget) : counts_(2, &budget) {}

    /// Counts the values that are new since the last call.
    void update(const ValueArray& values);

    /// The least power of two above every value.
    std::uint32_t bound() const { return static_cast<std::uint32_t>(counts_.size() / 2); }
    std::uint64_t count(std::size_t value, std::size_t parity) const {
        return counts_[2 * value + parity];
    }

    /// The one with the fewest rare heaps, by a Walsh-Hadamard transform. O(V log V).
    SparseSpace best_space(const TakeAndBreak& rules) const;
    std::uint64_t rare_heaps(const SparseSpace& space) const;

private:
    BudgetVector<std::uint64_t> counts_;  // at 2 * value + heap % 2
    std::uint64_t next_ = 1;
};

}  // namespace bouton
