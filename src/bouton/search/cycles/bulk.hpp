// How large a position is. Only finitely many positions are smaller than a given one.
#pragma once

#include <compare>

#include "bouton/text/literal.hpp"

namespace bouton {

struct Bulk {
    std::uint64_t bits = 0;       ///< That it takes to write it down, roughly.
    std::uint64_t magnitude = 0;  ///< The sum of its numbers, without their signs, up to 2^62.

    static Bulk of(const Literal& position);
    /// What it costs to handle the position, in units of a small one.
    std::int64_t cost() const { return 1 + static_cast<std::int64_t>(bits / 64); }

    friend auto operator<=>(const Bulk&, const Bulk&) = default;
};

}  // namespace bouton
