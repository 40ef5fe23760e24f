// The field of the nimbers below omega. Addition is xor.
//
// For X = 2^h with h a power of two, the nimbers below X are a field, and those below X^2 are
// a X + b over it, with X X = X + X / 2 (Conway, On Numbers and Games, chapter 6).
#pragma once

#include <utility>

#include "bouton/base/budget.hpp"

namespace bouton {

/// All of these require numbers of at least 0, and take O(bits^2) time or a little more.
Integer nim_product(const Integer& a, const Integer& b, Budget& budget);

/// Requires a != 0.
Integer nim_inverse(const Integer& a, Budget& budget);

/// Whether adding `change` makes a number smaller, which is when it has the top bit of `change`.
bool lowers(const Integer& change, const Integer& number);

/// Two factors of `change`, of which the first lowers a and the second lowers b.
/// Requires that `change` lowers the product of a and b.
std::pair<Integer, Integer> lowering_factors(const Integer& change, const Integer& a,
                                             const Integer& b, Budget& budget);

}  // namespace bouton
