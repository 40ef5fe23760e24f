// What a position is worth to the player who is about to move.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "bouton/base/integer.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

/// Ordered from worst to best. Endless play is a draw.
enum class Outcome : std::int8_t { loss = -1, draw = 0, win = 1 };

/// The same result, seen by the other player.
constexpr Outcome operator-(Outcome outcome) {
    return static_cast<Outcome>(-static_cast<int>(outcome));
}

/// 0, 1 or 2, from worst to best.
constexpr std::uint32_t rank_of(Outcome outcome) {
    return static_cast<std::uint32_t>(static_cast<int>(outcome) + 1);
}

constexpr Outcome outcome_of_sign(std::int64_t sign) {
    if (sign == 0) {
        return Outcome::draw;
    }
    return sign > 0 ? Outcome::win : Outcome::loss;
}

constexpr std::string_view name_of(Outcome outcome) {
    if (outcome == Outcome::draw) {
        return "draw";
    }
    return outcome == Outcome::win ? "win" : "loss";
}

/// The same, in the language of the request.
inline const char* in_words(Outcome outcome) {
    return outcome == Outcome::draw  ? tr_as("outcome", "draw")
           : outcome == Outcome::win ? tr_as("outcome", "win")
                                     : tr_as("outcome", "loss");
}

/// The mover's total minus the opponent's. A forced win or loss outranks any number of points.
class Score {
public:
    Score() = default;
    explicit Score(Integer points) : points_(std::move(points)) {}
    /// Infinite for a win or a loss, and zero for a draw.
    explicit Score(Outcome forced) : forced_(forced) {}

    bool finite() const { return forced_ == Outcome::draw; }
    /// Zero unless the score is finite.
    const Integer& points() const { return points_; }
    Outcome outcome() const { return finite() ? outcome_of_sign(points_.sign()) : forced_; }

    std::string to_string() const {
        if (finite()) {
            return points_.to_string();
        }
        return forced_ == Outcome::win ? "inf" : "-inf";
    }

    Score operator-() const { return finite() ? Score(-points_) : Score(-forced_); }
    Score operator+(const Integer& more) const { return finite() ? Score(points_ + more) : *this; }
    friend std::strong_ordering operator<=>(const Score&, const Score&) = default;

private:
    Outcome forced_ = Outcome::draw;
    Integer points_;
};

}  // namespace bouton
