// The values of an expression on many rows at once: one number on each, or one list on each.
//
// Invariant: a number is `missing`, where Python would fault, or is at most `too_large` in size. So
// the sum or difference of any two fits 32 bits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace bouton::guessing {

using Number = std::int32_t;
using Column = std::vector<Number>;
using Cells = std::span<const Number>;

constexpr Number too_large = 1 << 29;
constexpr Number missing = -2 * too_large + 1;

constexpr Number narrowed(std::int64_t number) {
    return number >= too_large || number <= -too_large ? too_large : static_cast<Number>(number);
}

struct Summary {
    std::size_t gaps = 0;  ///< How many numbers are missing.
    bool overflows = false;
    bool is_constant = false;
    bool is_flag = false;  ///< Every number is 0 or 1, or missing.
};

Summary summary_of(Cells cells);
std::uint64_t hash_of(Cells cells);

constexpr std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
    const std::uint64_t product = (a * 0x9e37'79b9'7f4a'7c15 + b) * 0x5851'f42d'4c95'7f2d;
    return product ^ product >> 29;
}

/// A list on each row.
struct Ragged {
    std::vector<std::uint32_t> starts{0};  ///< Of each row among the items, and then their end.
    Column items;

    std::size_t rows() const { return starts.size() - 1; }
    Cells operator[](std::size_t row) const { return of(items, row); }
    /// One row's share of a column that has a number for each item.
    Cells of(Cells column, std::size_t row) const {
        return column.subspan(starts[row], starts[row + 1] - starts[row]);
    }
    void end_row() { starts.push_back(static_cast<std::uint32_t>(items.size())); }

    /// `fill(row, items)` appends the items of each of so many rows.
    template <class Fill>
    static Ragged made(std::size_t rows, Fill fill) {
        Ragged result;
        for (std::size_t row = 0; row < rows; ++row) {
            fill(row, result.items);
            result.end_row();
        }
        return result;
    }

    /// `number(list, row)` for each row.
    template <class Function>
    Column for_rows(Function number) const {
        Column column(rows());
        for (std::size_t row = 0; row < rows(); ++row) {
            column[row] = static_cast<Number>(number((*this)[row], row));
        }
        return column;
    }

    /// `number(row, place)` for each item.
    template <class Function>
    Column for_items(Function number) const {
        Column column(items.size());
        for (std::size_t row = 0; row < rows(); ++row) {
            for (std::size_t at = starts[row]; at < starts[row + 1]; ++at) {
                column[at] = static_cast<Number>(number(row, at - starts[row]));
            }
        }
        return column;
    }
};

/// Finds things by a hash alone. That is enough here, where a clash can only cost a candidate.
class HashIndex {
public:
    std::optional<std::uint32_t> find(std::uint64_t hash) const;
    /// Returns false, and changes nothing, if the hash is there already.
    bool insert(std::uint64_t hash, std::uint32_t index);

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t index = none;
    };
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::size_t place_of(std::uint64_t hash) const;

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t size_ = 0;
};

}  // namespace bouton::guessing
