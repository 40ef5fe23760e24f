// The lists that a number gives. Each appends its items to `out`, and requires n >= 0.
#pragma once

#include "bouton/patterns/guess/grammar/column.hpp"

namespace bouton::guessing {

/// Rising, with repeats.
void add_factors(Number n, Column& out);
/// Rising.
void add_divisors(Number n, Column& out);
/// The lowest first. Requires base >= 2.
void add_digits(Number n, Number base, Column& out);
/// The Fibonacci numbers, no two of them neighbours, that add up to n; rising.
void add_zeckendorf(Number n, Column& out);

}  // namespace bouton::guessing
