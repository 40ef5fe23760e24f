// Marks the values of the splits that have a listed heap, for eight totals at once.
//
// The partners of one heap in eight totals lie side by side, so one load and one xor serve them
// all. What is left is a store of a byte for each split.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bouton/platform/vector_target.hpp"

namespace bouton {

struct MarkedHeap {
    std::uint64_t heap = 0;
    std::uint64_t value = 0;
};

/// A set of values for each of some totals or heaps. Every value is below 64 * words.
struct ValueSets {
    std::uint64_t* first = nullptr;
    std::size_t words = 0;
    std::size_t word_stride = 1;
    std::size_t set_stride = 0;

    std::uint64_t& word(std::size_t set, std::size_t index) const {
        return first[set * set_stride + index * word_stride];
    }
    ValueSets from(std::size_t set) const {
        return {.first = &word(set, 0),
                .words = words,
                .word_stride = word_stride,
                .set_stride = set_stride};
    }
};

constexpr std::size_t tile_totals = 8;

/// Room for one thread's marks.
class Marker {
public:
    /// `width` is the bytes of a value: 1 or 2.
    Marker(std::size_t width, VectorTarget target);

    /// Adds to set i the splits of a total whose value would be at totals[i], for i below 8.
    /// Requires heaps whose partners all have values.
    void mark(const void* totals, std::span<const MarkedHeap> heaps, const ValueSets& sets) {
        kernel_(totals, heaps, marks_.data(), sets);
    }

private:
    void (*kernel_)(const void*, std::span<const MarkedHeap>, std::uint8_t*, const ValueSets&);
    std::vector<std::uint8_t> marks_;  // 0 between calls
};

}  // namespace bouton
