// Which sets of coins in a row may be turned over. The last coin of a set must show heads.
//
// The coins are numbered, and the values named, as in Winning Ways, chapter 14.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bouton/base/integer.hpp"

namespace bouton {

class TurningRule {
public:
    static constexpr std::string_view names = "twins, turtles, mock-turtles or ruler";

    static std::optional<TurningRule> named(std::string_view name);

    std::string_view name() const;
    /// How the value of a head at x is found, in words.
    std::string_view formula() const;
    /// The number of the first coin: 0 or 1.
    int first_coin() const { return kind_ == Kind::turtles || kind_ == Kind::ruler ? 1 : 0; }

    /// The Grundy value of a lone head.
    Integer value(const Integer& coin) const;

    /// How many sets end at a coin, and one of them by its index.
    Integer sets(const Integer& coin) const;
    std::vector<Integer> set(const Integer& coin, const Integer& index) const;
    /// One whose other coins are worth `rest`. Requires rest < value(coin).
    std::vector<Integer> set_leaving(const Integer& coin, const Integer& rest) const;

private:
    enum class Kind : std::uint8_t { twins, turtles, mock_turtles, ruler };

    explicit TurningRule(Kind kind) : kind_(kind) {}

    Kind kind_;
};

/// Throws LimitError if a move would turn more coins than a position can list.
void require_listable(const Integer& coins);

}  // namespace bouton
