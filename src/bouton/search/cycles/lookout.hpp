// Lets a search be watched as it goes, for one decrement a position.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "bouton/game/rules.hpp"

namespace bouton {

/// Until it is posted, a look is never due.
class Lookout {
public:
    /// Gets a position, and how many moves into the game the search has met it. It may list moves,
    /// and it may throw.
    using Report = std::function<void(Key position, std::uint64_t depth)>;

    explicit Lookout(Report report = {}) : report_(std::move(report)) {}

    /// The next look is due after so many positions.
    void post(std::uint64_t positions) { countdown_ = positions; }
    void dismiss() { countdown_ = never; }

    /// A search calls this for each position, and look() if it is true.
    bool is_due() { return --countdown_ == 0; }
    void look(Key position, std::uint64_t depth) const { report_(position, depth); }

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};

    std::uint64_t countdown_ = never;
    Report report_;
};

}  // namespace bouton
