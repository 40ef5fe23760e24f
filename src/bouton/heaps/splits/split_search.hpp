// Looks through the splits of one total for one value.
#pragma once

#include <cstdint>

#include "bouton/heaps/take_and_break.hpp"
#include "bouton/heaps/value_array.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

class SplitSearch {
public:
    /// Requires a width of 1 or 2. It reads values past the array's size too, if they were written.
    SplitSearch(const TakeAndBreak& rules, const ValueArray& values, VectorTarget target);

    /// The smaller heap, from `first` up to `end`, of a split worth `value` that a move from `heap`
    /// makes. 0 if there is none.
    std::uint64_t within(std::uint64_t heap, std::uint64_t first, std::uint64_t end,
                         std::uint32_t value) const;

    /// The same with no end. It goes in doubling stretches, so that one kind of move is not
    /// exhausted while another has an answer.
    std::uint64_t from(std::uint64_t heap, std::uint64_t first, std::uint32_t value) const;

private:
    const TakeAndBreak& rules_;
    const ValueArray& values_;
    std::uint64_t (*kernel_)(const void*, std::uint64_t, std::uint64_t, std::uint64_t,
                             std::uint32_t);
};

}  // namespace bouton
