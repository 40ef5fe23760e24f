// The bounds that rules may give on a position in normal play, and their guess at its value.
#pragma once

#include <cstdint>

namespace bouton {

/// What is certain of a game G, and a guess at it. A bound is a multiple of 2^-20 plus a few ups.
struct Estimate {
    static constexpr std::int64_t up = 1;
    static constexpr std::int64_t least_number = 1 << 20;
    static constexpr std::int64_t one = std::int64_t{1} << 40;
    static constexpr std::int64_t guess_at_up = one / 64;
    static constexpr std::int64_t unknown = std::int64_t{1} << 60;

    std::int64_t low = -unknown;         ///< G >= low.
    std::int64_t high = unknown;         ///< G <= high.
    std::int64_t left_first = -unknown;  ///< Left wins G - left_first, moving first.
    std::int64_t right_first = unknown;  ///< Right wins G - right_first, moving first.
    std::int64_t guess = 0;              ///< It only orders the moves.

    static Estimate between(std::int64_t low, std::int64_t high, std::int64_t guess) {
        return {low, high, low - up, high + up, guess};
    }
    Estimate operator-() const { return {-high, -low, -right_first, -left_first, -guess}; }
};

}  // namespace bouton
