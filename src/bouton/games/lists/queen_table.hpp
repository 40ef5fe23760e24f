// The Grundy values of Wythoff's game, in which a position moves like a queen towards a corner.
// No formula for them is known.
#pragma once

#include <cstdint>

#include "bouton/base/budget.hpp"

namespace bouton {

class QueenTable {
public:
    explicit QueenTable(Budget& budget) : budget_(budget), values_(&budget) {}

    /// For a <= b, O(a b) memory and O(a^2 b / 64) time, unless it has them already.
    /// Throws LimitError.
    std::uint32_t value(const Integer& a, const Integer& b);

private:
    void fill(std::size_t width, std::size_t length);

    Budget& budget_;
    std::size_t width_ = 0;
    std::size_t length_ = 0;
    BudgetVector<std::uint32_t> values_;  // at the larger heap * width_ + the smaller
};

}  // namespace bouton
