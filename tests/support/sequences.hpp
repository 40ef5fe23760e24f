// Nim-sequences straight from the definition, and as an engine gives them.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "bouton/heaps/engine.hpp"

namespace bouton {

using Sequence = std::vector<std::uint32_t>;

inline Sequence naive_sequence(const TakeAndBreak& rules, std::size_t count) {
    Sequence values;
    while (values.size() < count) {
        std::vector<bool> seen(4 * count);
        rules.for_each_option(values.size(), [&](std::span<const std::uint64_t> heaps) {
            std::uint32_t sum = 0;
            for (const std::uint64_t heap : heaps) {
                sum ^= values[heap];
            }
            seen.at(sum) = true;
            return true;
        });
        values.push_back(static_cast<std::uint32_t>(std::ranges::find(seen, false) - seen.begin()));
    }
    return values;
}

/// The subtraction game of the amounts below `count` that `allows`.
inline TakeAndBreak subtracting_if(std::size_t count,
                                   const std::function<bool(std::uint64_t)>& allows) {
    std::vector<std::uint64_t> amounts;
    for (std::uint64_t amount = 1; amount < count; ++amount) {
        if (allows(amount)) {
            amounts.push_back(amount);
        }
    }
    return TakeAndBreak::subtracting(amounts);
}

/// Runs the engine to `count` values, and returns just that many.
inline Sequence run_to(std::size_t count, const std::unique_ptr<Engine>& engine,
                       const ValueArray& values) {
    while (values.size() < count) {
        engine->step(count);
    }
    Sequence sequence;
    while (sequence.size() < count) {
        sequence.push_back(values[sequence.size()]);
    }
    return sequence;
}

}  // namespace bouton
