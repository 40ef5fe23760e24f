// Marks the splits that have a listed heap, for 32 totals at once and without a store for each.
//
// A lane holds the value of one split. Its low nibble picks a bit, its high nibble picks the vector
// that the bit goes to, and the vectors together are a set for each lane. That takes a few
// instructions for every 16 values that a set can hold, so the values are *folded* first: the top
// bit is dropped. In a sparse space it can be recovered, since the partner of a listed heap is
// common, and so the split is known to be mixed or not.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bouton/heaps/splits/mark_kernel.hpp"

namespace bouton {

constexpr std::size_t fold_totals = 32;

/// The byte of a partner that is left out, because it is rare or too large.
constexpr std::uint8_t unfolded = 0x80;

struct FoldedHeap {
    std::uint32_t heap = 0;
    std::uint32_t bytes = 0;  ///< Its folded value, four times over.
};

/// The values that a list can give an even and an odd total, for each of the first words of a set.
using FoldMask = std::array<std::array<std::uint64_t, 2>, 4>;

struct Fold {
    std::uint32_t size = 0;   ///< A value is folded modulo this: 32, 64 or 128.
    std::uint32_t limit = 0;  ///< Only smaller values are folded. It is the size, or twice that.
};

/// Adds to set i the splits of the total whose byte would be at totals[i]. Requires that the first
/// total is even, and that neighbouring sets have neighbouring words.
using FoldKernel = void (*)(const std::uint8_t* totals, std::span<const FoldedHeap> heaps,
                            Fold fold, const FoldMask& mask, const ValueSets& sets);

FoldKernel fold_kernel(VectorTarget target);

}  // namespace bouton
