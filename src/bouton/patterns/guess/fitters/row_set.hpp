// A set of the rows that a search of the grammar sees.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "bouton/patterns/guess/grammar/column.hpp"

namespace bouton::guessing {

constexpr std::size_t bank_rows = 256;

struct RowSet {
    std::array<std::uint64_t, bank_rows / 64> words{};

    /// The rows for which `holds(row)`.
    template <class Holds>
    static RowSet where(Holds holds) {
        std::array<std::uint8_t, bank_rows> bytes{};
        for (std::size_t row = 0; row < bank_rows; ++row) {
            bytes[row] = holds(row) ? 1 : 0;
        }
        RowSet rows;
        for (std::size_t at = 0; at < bank_rows; at += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &bytes[at], sizeof eight);
            // The product gathers the low bit of each byte.
            rows.words[at / 64] |= (eight * 0x0102'0408'1020'4080 >> 56) << at % 64;
        }
        return rows;
    }
    static RowSet with_values(Cells cells) {
        return where([&](std::size_t row) { return cells[row] != missing; });
    }

    bool operator[](std::size_t row) const { return (words[row / 64] >> row % 64 & 1) != 0; }
    bool operator==(const RowSet&) const = default;
    RowSet operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }
    RowSet operator&(const RowSet& other) const { return joined(other, std::bit_and()); }
    RowSet operator|(const RowSet& other) const { return joined(other, std::bit_or()); }
    RowSet operator^(const RowSet& other) const { return joined(other, std::bit_xor()); }
    RowSet operator-(const RowSet& other) const { return *this & ~other; }

    bool is_empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
    bool meets(const RowSet& other) const { return !(*this & other).is_empty(); }
    bool covers(const RowSet& other) const { return (other - *this).is_empty(); }
    std::size_t size() const {
        int count = 0;
        for (const std::uint64_t word : words) {
            count += std::popcount(word);
        }
        return static_cast<std::size_t>(count);
    }
    std::uint64_t hash() const {
        return mixed(mixed(mixed(mixed(1, words[0]), words[1]), words[2]), words[3]);
    }
    /// The rows, rising.
    std::vector<std::size_t> listed() const {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < bank_rows; ++row) {
            if ((*this)[row]) {
                rows.push_back(row);
            }
        }
        return rows;
    }

private:
    template <class Join>
    RowSet joined(const RowSet& other, Join join) const {
        return {{join(words[0], other.words[0]), join(words[1], other.words[1]),
                 join(words[2], other.words[2]), join(words[3], other.words[3])}};
    }
};

}  // namespace bouton::guessing
