// Fills one block of the table of a PickGame.
//
//     a set of items:   | high items: which block | low items: which entry of it |
//
// An entry depends on the same entry of each block that has one high item fewer, and on the entries
// of its own block that have one low item fewer.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bouton/base/integer.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

/// An item's gain for whoever moves at an entry with an even, and with an odd, count of low items.
template <class Value>
using ParityGain = std::array<Value, 2>;

template <class Value>
struct PickSource {
    const Value* block;
    ParityGain<Value> gain;
};

/// Every margin, and every gain, has to be smaller in size than an eighth of Value's range.
template <class Value>
struct PickBlock {
    Value* margins;                                ///< 2^low_gains.size() of them, to be filled.
    std::span<const ParityGain<Value>> low_gains;  ///< 3 to 12 of them.
    std::span<const PickSource<Value>> sources;    ///< One for each high item in the block.
};

void fill_block(const PickBlock<std::int32_t>& block, VectorTarget target);
void fill_block(const PickBlock<std::int64_t>& block, VectorTarget target);
/// There are no vectors this wide, so it is always the scalar twin.
void fill_block(const PickBlock<Int128>& block, VectorTarget target);

}  // namespace bouton
