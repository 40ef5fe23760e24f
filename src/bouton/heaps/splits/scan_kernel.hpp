// Looks for sixteen values at once among the splits of a heap.
//
// Each nibble of a split's value picks a byte from a table of 16, in which bit i says that
// candidate i has that nibble. The and of those bytes is the candidates that the split is worth.
// One shuffle does a vector of such look-ups, so a split costs a small part of a cycle.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bouton/core/vector_target.hpp"

namespace bouton {

/// How many splits of each total are scanned between two looks at the candidates.
constexpr std::size_t scan_stretch = 256;

/// The splits a + b of some totals, for `stretches` stretches of a.
struct Scan {
    /// The low and the high bytes of the values of the heaps a, from the largest a down.
    std::array<const std::uint8_t*, 2> smaller{};
    /// Those of their partners b in the heap itself. In a total they lie as much earlier as its
    /// move takes.
    std::array<const std::uint8_t*, 2> larger{};
    std::span<const std::uint64_t> amounts;
    std::size_t stretches = 0;
    std::size_t nibbles = 0;  ///< 2 to 4.

    /// The scan ends when it has shown this many values to be absent.
    std::size_t absent = 1;
    std::uint32_t least = 0;  ///< Smaller values are not looked for.
};

/// Adds the values that it finds to the set, from the smallest up. Returns a bound below which
/// every value that the set still lacks was sought in all the stretches.
std::uint32_t scan_for_absent(const Scan& scan, std::span<std::uint64_t> set, VectorTarget target);

}  // namespace bouton
