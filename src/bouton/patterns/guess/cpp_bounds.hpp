// Bounds on the values in a formula, from which cpp_function() learns how wide its numbers must be.
//
// Invariant: an Extent holds every value that Python could give. An end beyond 2^1024 stands for no
// end.
#pragma once

#include <algorithm>

#include "bouton/base/integer.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::guessing {

struct Extent {
    Integer least;
    Integer most;

    /// All that a two's complement number of this many bits can hold.
    static Extent of_bits(std::uint64_t bits);

    /// The fewest bits for which of_bits() holds it.
    std::uint64_t bits() const;
    Integer magnitude() const { return std::max(abs(least), abs(most)); }
    bool is_endless() const;
};

Extent hull(const Extent& a, const Extent& b);

/// Requires a binary operator of arithmetic, and for a power or a left shift, a left operand that
/// is never negative or an exponent of 2.
Extent extent_of(rules::Operator op, const Extent& a, const Extent& b);

}  // namespace bouton::guessing
