// Finds, for a whole block of totals at once, which of them split into two heaps with a given xor.
//
// Each value x has a *plane*, with a bit for each heap of that value. If a heap a has the value
// x ^ w, then that plane, shifted by a, marks totals that have a split worth w:
//
//     heap b        1 2 3 4 5 6 7 8 9
//     plane of x    0 1 0 0 1 0 1 0 0
//     total         4 5 6 7 8 9 . . .      with a = 3: 3 + 2 and 3 + 5 are worth w
//
// The most frequent x come first, since they mark the most, and the work stops when every total is
// marked. So a value with many splits costs few shifts, and one with few splits has few to try.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bouton/core/vector_target.hpp"

namespace bouton {

/// A bit for each total of a block. The last word is spare: it takes what a shift carries in.
using Lanes = std::array<std::uint64_t, 16>;
constexpr std::size_t block_totals = 64 * 15;

struct HeapList {
    const std::uint32_t* heaps = nullptr;
    std::uint32_t size = 0;
};

struct Sweep {
    const std::uint8_t* planes = nullptr;
    std::size_t stride = 0;  ///< In bytes, from one value's plane to the next.
    /// The bit that stands for the block's first total. It is at least 8 more than any listed heap,
    /// and a plane goes on for a whole Lanes after it.
    std::size_t first_bit = 0;
    std::span<const std::uint32_t> order;  ///< The planes to use, the fullest first.
    const HeapList* lists = nullptr;       ///< The heaps a, by their value.
    /// If set: each value's place in `order`. A pair of values is then tried only with the earlier
    /// as the plane, which is complete if the lists are.
    const std::uint32_t* ranks = nullptr;
};

/// Sets bits of `found` only for totals that have a split worth `value`. Of the totals in `wanted`,
/// a pattern that repeats in every word, it sets all that the sweep can show.
void find_splits(const Sweep& sweep, std::uint32_t value, std::uint64_t wanted, Lanes& found,
                 VectorTarget target);

/// Turns 64 values' Lanes into each total's set of those values. It destroys `rows`.
void transpose_block(std::span<Lanes, 64> rows, std::span<std::uint64_t, block_totals> sets,
                     VectorTarget target);

}  // namespace bouton
