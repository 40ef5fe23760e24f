// Bounds on the numbers in a formula, from which a program learns how wide its integers must be.
#pragma once

#include <algorithm>
#include <cstdint>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::programs {

/// It holds every integer that Python could give. An end beyond 2^1024 stands for no end.
struct Extent {
    Integer least;
    Integer most;

    /// All that a two's complement number of this many bits can hold.
    static Extent of_bits(std::uint64_t bits);
    static Extent endless() { return of_bits(2048); }

    /// The fewest bits for which of_bits() holds it.
    std::uint64_t bits() const;
    Integer magnitude() const { return std::max(abs(least), abs(most)); }
    bool is_endless() const;
    bool holds(const Integer& number) const { return least <= number && number <= most; }
};

Extent hull(const Extent& a, const Extent& b);

/// Requires a binary operator of integer arithmetic.
Extent extent_of(rules::Operator op, const Extent& a, const Extent& b);

}  // namespace bouton::programs
