// The serial part of a round: settles the heaps one by one, from the splits that are known so far.
//
// A total's set starts with the values of its far splits. What it lacks is a candidate for the mex,
// and a candidate is accepted only when every split that could be worth it has been looked at.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "bouton/core/vector_target.hpp"
#include "bouton/heaps/take_and_break.hpp"

namespace bouton {

struct MarkedHeap {
    std::uint64_t heap = 0;
    std::uint64_t value = 0;
};

struct Round {
    const TakeAndBreak* rules = nullptr;
    std::uint64_t first_total = 0;
    std::size_t totals = 0;
    /// Word i of the set of first_total + j is sets[i * totals + j]. Every value is below 64 *
    /// words.
    std::uint64_t* sets = nullptr;
    std::size_t words = 0;
    std::uint8_t* marks = nullptr;  ///< Room for 64 * words bytes, which are 0 before and after.

    /// Rising. All the splits that have one of these heaps are added to the sets.
    std::span<const MarkedHeap> marked;
    /// For even and for odd totals, the values for which a set is complete, but for the splits with
    /// a heap of at most `probed`. For any other value all the splits have to be scanned.
    std::array<const std::uint64_t*, 2> complete{};
    std::uint64_t probed = 0;
    /// A value that takes a full scan to accept ends the round.
    bool stops_when_unsure = false;

    /// On return: the value of the next heap, if it ended the round or may not fit.
    std::optional<std::uint32_t> surprise;
    /// On return: how many splits were scanned to reject candidates that a far split would have.
    std::uint64_t missed = 0;
};

/// Writes values from `size` on, and returns the new size. It stops early after long scans.
/// Requires first_total = size - the most that a split takes, room for `totals` more values and a
/// vector, and that size is more than any move takes.
std::uint64_t settle(Round& round, std::uint8_t* values, std::uint64_t size, VectorTarget target);
std::uint64_t settle(Round& round, std::uint16_t* values, std::uint64_t size, VectorTarget target);

}  // namespace bouton
