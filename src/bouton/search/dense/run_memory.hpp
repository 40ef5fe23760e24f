// Remembers the values along runs of options, so that a run that is one longer than the last costs
// one look-up. Where any number may be taken from a heap, that turns a cubic search into about a
// square one.
//
// Invariant: an entry's bits are the codes of the first `count` keys from its `first` by its
// `step`.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bouton/game/moves.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

class RunMemory {
public:
    /// A shorter run is quicker to look up than to remember.
    static constexpr std::uint64_t shortest = 48;

    explicit RunMemory(Budget& budget) : budget_(budget), slots_(&budget) {}

    /// Takes moves off the front of a run of single parts, and returns the set of their codes as
    /// bits. It lasts until the next call. A code in `table` must never change.
    std::span<const std::uint64_t> take(Run& run, const PositionTable& table);

private:
    struct Entry {
        Word first;
        Word step;
        std::uint64_t count;
        BudgetVector<std::uint64_t> bits;
    };

    Entry* find_or_note(const Run& run);

    Budget& budget_;
    BudgetVector<std::uint16_t> slots_;  // 1 + an index into entries_, or 0
    std::vector<Entry> entries_;
};

}  // namespace bouton
