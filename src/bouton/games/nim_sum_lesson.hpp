// Shows a reader how an xor comes about.
#pragma once

#include <string>
#include <vector>

#include "bouton/base/integer.hpp"

namespace bouton {

/// The numbers in binary columns above their xor, and then as sums of powers of two with the pairs
/// cancelled. Row i is headed "heap i + 1". A long list or a long number is abridged.
std::vector<std::string> show_nim_sum(const std::vector<Integer>& numbers);

/// 2^exponent, in digits while those are few.
std::string power_of_two(std::uint64_t exponent);

}  // namespace bouton
