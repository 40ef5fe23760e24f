// Games in which the players take turns to pick one of the remaining items, until none is left.
//
// A position is the set of remaining items, and its margin for the mover is
//
//     margin(S) = max over i in S of gain(mover, i) - margin(S without i),    margin({}) = 0.
//
// Nothing else is assumed about the gains.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/base/integer.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

struct PickGame {
    /// What each item is worth to the first player, and to the second. Equally long.
    std::array<std::vector<Integer>, 2> gains;

    std::size_t items() const { return gains[0].size(); }
};

/// For each item, the first player's margin if they start with it and both then play their best.
/// O(n 2^n) time. Throws LimitError before it starts if the table cannot fit.
std::vector<Integer> margins_of_first_picks(const PickGame& game, Budget& budget);

/// The same by the generic score search. It takes gains of any size, and at most 62 items.
std::vector<Integer> margins_by_minimax(const PickGame& game, Budget& budget);

/// The same by a dense table, filled from the small sets up. It is cut into blocks of 2^block_bits
/// sets that fit the first-level cache, and holds two layers of them: C(h, h/2) blocks each at
/// most, for h = n - block_bits. Requires 3 <= block_bits <= 12 and block_bits <= n <= 62. Empty if
/// a margin might not fit 125 bits.
std::optional<std::vector<Integer>> margins_by_table(const PickGame& game, Budget& budget,
                                                     VectorTarget target, unsigned block_bits);

}  // namespace bouton
