// Finds the periods of nim-sequences, and proves them where a theorem can.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bouton/heaps/take_and_break.hpp"
#include "bouton/heaps/value_array.hpp"

namespace bouton {

/// G(n + period) = G(n) + saltus for every n >= preperiod. The first two are the least such.
struct Period {
    std::uint64_t preperiod = 0;
    std::uint64_t period = 1;
    std::uint64_t saltus = 0;

    /// Requires the values of one whole period, and a result that fits.
    std::uint64_t value(const ValueArray& values, std::uint64_t heap) const {
        if (heap < values.size()) {
            return values[heap];
        }
        const std::uint64_t past = heap - preperiod;
        return values[preperiod + past % period] + past / period * saltus;
    }

    friend bool operator==(const Period&, const Period&) = default;
};

struct Proof {
    Period period;
    std::string method;  ///< Completes "Proved by ...", with the range of heaps that it took.
};

/// "G(n + 12) = G(n)" or "G(n + 4) = G(n) + 4".
std::string equation_of(const Integer& period, const Integer& saltus);

/// A pattern that at least the last quarter of the values follow, twice over. It proves nothing.
/// Looking for a saltus takes as much memory again as half of the values. O(n).
std::optional<Period> observe_period(const ValueArray& values, bool with_saltus, Budget& budget);

/// Empty unless the values so far prove a period. O(n), without a split into three.
std::optional<Proof> prove_period(const TakeAndBreak& rules, const ValueArray& values,
                                  Budget& budget);

/// The same for the game in which any amount may be taken but a few, of at most `most_barred`.
std::optional<Proof> prove_all_but_period(std::uint64_t most_barred, const ValueArray& values,
                                          Budget& budget);

/// Proves that a hexadecimal game is arithmetic periodic.
/// How many values it took to prove the pattern for ever, or empty if this test cannot.
/// Requires a saltus, and that the values follow the pattern. O(n^3) at worst, within a fixed
/// bound.
std::optional<std::uint64_t> prove_saltus(const TakeAndBreak& rules, const ValueArray& values,
                                          const Period& pattern, Budget& budget);

}  // namespace bouton
