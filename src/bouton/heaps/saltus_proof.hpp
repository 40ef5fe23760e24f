// Proves that a hexadecimal game is arithmetic periodic.
#pragma once

#include <cstdint>
#include <optional>

#include "bouton/heaps/period.hpp"

namespace bouton {

/// How many values it took to prove the pattern for ever, or empty if this test cannot.
/// Requires a saltus, and that the values follow the pattern. O(n^3) at worst, within a fixed
/// bound.
std::optional<std::uint64_t> prove_saltus(const TakeAndBreak& rules, const ValueArray& values,
                                          const Period& pattern, Budget& budget);

}  // namespace bouton
