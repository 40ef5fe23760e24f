// A position as the searches see it: one or more 64-bit words, whose meaning only its Rules know.
//
// Invariant: under one Rules, equal positions and only they have equal words. A position that is
// one small word is its own index in an array, which is the fastest kind of table.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "bouton/base/budget.hpp"

namespace bouton {

using Word = std::uint64_t;
using Position = std::span<const Word>;
using Words = BudgetVector<Word>;

// The rest is for rules whose positions are easier to write as bytes.

/// Appends seven bits a byte, lowest first; the high bit says that more follow.
template <class Bytes>
void append_varint(Bytes& bytes, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        bytes.push_back(static_cast<char>(value | 0x80));
    }
    bytes.push_back(static_cast<char>(value));
}

/// Removes from the front of `bytes` a number that append_varint() wrote.
inline std::uint64_t take_varint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

/// Folds the signed numbers onto the unsigned, small magnitudes first: 0, -1, 1, -2...
constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t code) {
    return static_cast<std::int64_t>(code >> 1 ^ (0 - (code & 1)));
}

/// Fills the last word up with zeros, so the bytes themselves have to say where they end.
inline Position pack_bytes(std::string_view bytes, std::vector<Word>& words) {
    words.assign((bytes.size() + 7) / 8, 0);
    bytes.copy(reinterpret_cast<char*>(words.data()), bytes.size());
    return words;
}

inline std::string_view bytes_of(Position position) {
    return {reinterpret_cast<const char*>(position.data()), position.size_bytes()};
}

/// A list of integers of any size, as a position, and back.
std::vector<Word> pack_integers(std::span<const Integer> numbers);
std::vector<Integer> unpack_integers(Position position);

}  // namespace bouton
