// A ruleset with its type erased, for the searches that take over where play may not end.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>

#include "bouton/text/literal.hpp"
#include "bouton/game/rules.hpp"

namespace bouton {

/// No move leaves a sum.
struct Arena {
    Traits traits;
    std::function<void(Key, Player, const std::function<bool(const Move&)>&)> moves;
    /// What a player with no move gets.
    std::function<Score(Key, Player)> stuck;
    /// A win or a loss that the plain searches have proved, or else a draw.
    std::function<Outcome(Key, Player)> known;
    std::function<Literal(Key)> literal_of;
};

/// How large a position is. Only finitely many positions are smaller than a given one.
struct Bulk {
    std::uint64_t bits = 0;       ///< That it takes to write it down, roughly.
    std::uint64_t magnitude = 0;  ///< The sum of its numbers, without their signs, up to 2^62.

    static Bulk of(const Literal& position);
    /// What it costs to handle the position, in units of a small one.
    std::int64_t cost() const { return 1 + static_cast<std::int64_t>(bits / 64); }

    friend auto operator<=>(const Bulk&, const Bulk&) = default;
};

}  // namespace bouton
