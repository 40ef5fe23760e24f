// What researchers record of a nim-sequence that has shown no period.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bouton/heaps/splits/sparse_space.hpp"

namespace bouton {

struct Profile {
    struct Rare {
        SparseSpace space;
        std::uint64_t heaps = 0;  ///< From 1 on.
        std::uint64_t last_heap = 0;
        std::vector<std::uint32_t> values;  ///< That rare heaps have, rising.
    };

    std::uint32_t largest = 0;
    std::uint64_t largest_at = 0;  ///< The first such heap.
    /// In the best sparse space, for a game that splits heaps in two.
    std::optional<Rare> rare;
};

/// `rules` may be null. Requires some values. O(n).
Profile profile_of(const ValueArray& values, const TakeAndBreak* rules, Budget& budget);

}  // namespace bouton
