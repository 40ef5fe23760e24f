// Lets a search be watched as it goes, for one decrement a position.
#pragma once

#include <functional>

#include "bouton/game/rules.hpp"

namespace bouton {

/// Until it is posted, a look is never due.
class Lookout {
public:
    /// Gets a position, and how many moves into the game the search has met it. It may list moves,
    /// and it may throw.
    using Report = std::function<void(Rules&, Position, std::uint64_t depth)>;

    explicit Lookout(Report report = {}) : report_(std::move(report)) {}

    /// The next look is due after so many positions.
    void post(std::uint64_t positions) { countdown_ = positions; }
    void dismiss() { countdown_ = never; }

    /// A search calls this for each position.
    void pass(Rules& rules, Position position, std::uint64_t depth) {
        if (--countdown_ == 0) [[unlikely]] {
            report_(rules, position, depth);
        }
    }

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};

    std::uint64_t countdown_ = never;
    Report report_;
};

}  // namespace bouton
