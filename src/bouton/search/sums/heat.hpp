// Forms with their thermographs in brief, for bounds on sums that cost a few instructions a part.
//
// Let L(G) and R(G) be the stops of G cooled by some t >= 0. Cooling adds, so for any t
//
//     the left stop of A + B + ...     is at least    L(A) + R(B) + ...
//     the right stop of A + B + ...    is at least    R(A) + R(B) + ... - t
//
// and Left wins, moving first or second, if that stop is above 0. Every value is rounded down.
#pragma once

#include <deque>

#include "bouton/values/short/thermograph.hpp"

namespace bouton::sums {

/// A wall of a thermograph at eight temperatures.
using Samples [[gnu::vector_size(16)]] = std::int16_t;

inline Samples greater_of(Samples a, Samples b) { return a > b ? a : b; }
inline bool has_positive(Samples samples) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(samples > 0);
    return (halves[0] | halves[1]) != 0;
}

/// It never changes once it is made.
struct Heat {
    static constexpr std::int16_t one = 64;
    static constexpr Samples temperatures{0, 16, 32, 48, 64, 80, 96, 192};
    static constexpr int largest = 24;

    Samples left{};
    Samples right{};
    Form form{};
    bool is_number = false;
    /// No stop of it or of a follower is beyond `largest` or its negative. If not, the rest is
    /// void.
    bool is_modest = false;
    std::array<std::span<const Heat* const>, 2> options;

    /// Roughly, unless it is a number.
    int mean() const { return right[7]; }
};

class Heats {
public:
    explicit Heats(Forms& forms);

    /// It lasts as long as the store.
    const Heat& of(Form form) { return heats_(form); }

private:
    Heat make(FormMap<Heat>& known, Form form);

    Forms& forms_;
    FormMap<Thermograph> thermographs_;
    FormMap<Heat> heats_;
    std::pmr::deque<BudgetVector<const Heat*>> lists_;
};

}  // namespace bouton::sums
