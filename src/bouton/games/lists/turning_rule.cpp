#include "bouton/games/lists/turning_rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::array<std::string_view, 4> kinds{"twins", "turtles", "mock-turtles", "ruler"};
constexpr std::int64_t most_listed = 1'000'000;

Integer lowest_bit(const Integer& number) { return number & -number; }

}  // namespace

std::optional<TurningRule> TurningRule::named(std::string_view name) {
    const auto* const found = std::ranges::find(kinds, folded(name));
    if (found == kinds.end()) {
        return std::nullopt;
    }
    return TurningRule(static_cast<Kind>(found - kinds.begin()));
}

std::string_view TurningRule::name() const { return kinds[static_cast<std::size_t>(kind_)]; }

std::string_view TurningRule::formula() const {
    switch (kind_) {
        case Kind::mock_turtles: return "2x or 2x + 1, whichever has an odd number of 1s in binary";
        case Kind::ruler: return "the largest power of two that divides x";
        default: return "x";
    }
}

Integer TurningRule::value(const Integer& coin) const {
    switch (kind_) {
        case Kind::mock_turtles: return 2 * coin + 1 - coin.bit_count() % 2;
        case Kind::ruler: return lowest_bit(coin);
        default: return coin;
    }
}

Integer TurningRule::sets(const Integer& coin) const {
    return kind_ == Kind::mock_turtles ? 1 + coin * (coin + 1) / 2 : coin;
}

std::vector<Integer> TurningRule::set(const Integer& coin, const Integer& index) const {
    std::vector<Integer> coins{coin};
    if (kind_ == Kind::ruler) {
        require_listable(index + 1);
        while (coins.size() <= index) {
            coins.push_back(coins.back() - 1);
        }
    } else if (kind_ == Kind::mock_turtles && index > 0) {
        const Integer second = (isqrt(8 * index - 7) - 1) / 2;
        coins.push_back(second);
        if (const Integer third = index - 1 - second * (second + 1) / 2; third < second) {
            coins.push_back(third);
        }
    } else if (kind_ == Kind::twins || index > 0) {
        coins.push_back(index);
    }
    return coins;
}

std::vector<Integer> TurningRule::set_leaving(const Integer& coin, const Integer& rest) const {
    if (kind_ == Kind::ruler) {
        // The j coins before it are worth the Gray code of j.
        Integer before = rest;
        for (std::uint64_t shift = 1; shift < rest.bit_length(); shift *= 2) {
            before ^= before >> shift;
        }
        return set(coin, before);
    }
    if (kind_ != Kind::mock_turtles || rest == 0) {
        return set(coin, rest);
    }
    // One coin gives an odd number of 1s, and two whose numbers xor to the same give an even
    // number.
    const Integer half = rest >> 1;
    if (rest.bit_count() % 2 != 0) {
        return {coin, half};
    }
    const Integer second = half < coin ? 0 : lowest_bit(half);
    return {coin, second, half ^ second};
}

void require_listable(const Integer& coins) {
    if (coins > most_listed) {
        throw LimitError(fmt::format("a move turns {} coins, and at most {} can be listed.",
                                     abridged(coins.to_string()), most_listed));
    }
}

}  // namespace bouton
