// Sets of cells. Bits is std::uint64_t or Bits128 where a board fits, and otherwise Integer.
#pragma once

#include <bit>
#include <cstdint>

#include "bouton/base/integer.hpp"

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

inline std::uint64_t reversed(std::uint64_t bits) {
    bits = __builtin_bswap64(bits);
    bits = (bits >> 4 & 0x0f0f'0f0f'0f0f'0f0f) | (bits & 0x0f0f'0f0f'0f0f'0f0f) << 4;
    bits = (bits >> 2 & 0x3333'3333'3333'3333) | (bits & 0x3333'3333'3333'3333) << 2;
    return (bits >> 1 & 0x5555'5555'5555'5555) | (bits & 0x5555'5555'5555'5555) << 1;
}

/// The lowest `length` bits, of which there is at least one.
inline std::uint64_t reversed(std::uint64_t bits, std::size_t length) {
    return reversed(bits) >> (64 - length);
}
inline Bits128 reversed(Bits128 bits, std::size_t length) {
    return (Bits128{reversed(static_cast<std::uint64_t>(bits))} << 64 |
            reversed(static_cast<std::uint64_t>(bits >> 64))) >>
           (128 - length);
}
inline Integer reversed(Integer bits, std::size_t length) {
    Integer result;
    for (std::size_t done = 0; done < length; done += 60, bits = bits >> 60) {
        const auto some =
            static_cast<std::uint64_t>((bits & ((std::uint64_t{1} << 60) - 1)).small());
        result = result << 60 | Integer(reversed(some, 60));
    }
    return result >> (59 - (length + 59) % 60);
}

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
    for (Bits before(0); bits != before;) {
        before = bits;
        bits = bits | reach(bits);
    }
    return bits;
}

}  // namespace bouton::boards
