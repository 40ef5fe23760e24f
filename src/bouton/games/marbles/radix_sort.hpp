// Sorts machine words in linear time.
#pragma once

#include <cstdint>
#include <span>

#include "bouton/base/budget.hpp"

namespace bouton {

/// Rising. One pass for each 11 bits of the largest word, and past 32 bits as much memory again.
void radix_sort(std::span<std::uint64_t> words, Budget& budget);

}  // namespace bouton
