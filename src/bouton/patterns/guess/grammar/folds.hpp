// The ways in which a list gives a number.
#pragma once

#include "bouton/patterns/guess/grammar/column.hpp"

namespace bouton::guessing {

enum class Fold : std::uint8_t { length, sum, bit_xor, most, least, gcd, mex, kinds, first, last };

/// Of an empty list, the most, the least, the first and the last are missing. Any fold is missing
/// if an item is.
Number folded(Fold fold, Cells items);

}  // namespace bouton::guessing
