// Looks for sixteen values at once among the splits of a heap.
//
// Each nibble of a split's value picks a byte from a table of 16, in which bit i says that
// candidate i has that nibble. The and of those bytes is the candidates that the split is worth.
// One shuffle does a vector of such look-ups, so a split costs a small part of a cycle.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bouton/heaps/splits/mark_kernel.hpp"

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

    std::uint32_t least = 0;  ///< Smaller values are not looked for.
};

/// For 8 heaps in a row, of which `scan` describes the first. Adds the values that it finds to
/// their sets, from the smallest up. Every value below a heap's bound that its set still lacks was
/// sought in all the stretches. Requires sets whose words are neighbours.
void scan_for_absent(const Scan& scan, const ValueSets& sets,
                     std::span<std::uint32_t, tile_totals> bounds, VectorTarget target);

}  // namespace bouton
