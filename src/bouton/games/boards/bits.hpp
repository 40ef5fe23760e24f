// Sets of cells. Bits is std::uint64_t or Bits128 where a board fits, and otherwise Integer.
#pragma once

#include <bit>
#include <cstdint>

#include "bouton/core/integer.hpp"

namespace bouton::boards {

__extension__ using Bits128 = unsigned __int128;

template <class Bits>
Bits lowest_of(const Bits& bits) {
    return bits & (Bits(0) - bits);
}

/// Of the lowest bit. Requires one.
inline std::size_t index_of(std::uint64_t bits) {
    return static_cast<std::size_t>(std::countr_zero(bits));
}
inline std::size_t index_of(Bits128 bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    return low != 0 ? index_of(low) : 64 + index_of(static_cast<std::uint64_t>(bits >> 64));
}
inline std::size_t index_of(const Integer& bits) { return lowest_of(bits).bit_length() - 1; }

/// One more than the index of the highest bit.
inline std::size_t length_of(std::uint64_t bits) { return std::bit_width(bits); }
inline std::size_t length_of(Bits128 bits) {
    const auto high = static_cast<std::uint64_t>(bits >> 64);
    return high != 0 ? 64 + length_of(high) : length_of(static_cast<std::uint64_t>(bits));
}
inline std::size_t length_of(const Integer& bits) { return bits.bit_length(); }

inline int count_of(std::uint64_t bits) { return std::popcount(bits); }
inline int count_of(Bits128 bits) {
    return std::popcount(static_cast<std::uint64_t>(bits)) +
           std::popcount(static_cast<std::uint64_t>(bits >> 64));
}
inline int count_of(const Integer& bits) { return static_cast<int>(bits.bit_count()); }

/// Towards the higher bits, or the lower if `step` is negative.
template <class Bits>
Bits shifted(const Bits& bits, std::ptrdiff_t step) {
    return step >= 0 ? bits << static_cast<std::size_t>(step)
                     : bits >> static_cast<std::size_t>(-step);
}

/// Calls `visit` with each bit alone, from the lowest.
template <class Bits, class Visit>
void for_each_bit(Bits bits, Visit visit) {
    while (bits != 0) {
        const Bits lowest = lowest_of(bits);
        bits = bits ^ lowest;
        visit(lowest);
    }
}

/// Adds what `reach` gives for the set, until that adds nothing.
template <class Bits, class Reach>
Bits closure_of(Bits bits, Reach reach) {
    for (Bits before = 0; bits != before;) {
        before = bits;
        bits = bits | reach(bits);
    }
    return bits;
}

}  // namespace bouton::boards
