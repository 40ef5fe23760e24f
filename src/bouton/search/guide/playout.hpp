// One game played through from a position, to learn about the rules. It decides nothing.
#pragma once

#include <random>

#include "bouton/game/rules.hpp"

namespace bouton::guide {

/// Scores are clipped to this, and a win counts as so many points.
constexpr std::int64_t largest_score = std::int64_t{1} << 40;

std::int64_t clipped(const Score& score);

/// Drops the options after which the opponent wins at once, and returns how many are left. Where
/// the first two are safe nothing is being threatened, so the rest are not looked at.
template <class Option, class Loses>
[[gnu::always_inline]] inline std::size_t keep_safe(std::span<Option> options, Loses loses) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (i == 2 && kept == 2) {
            return options.size();
        }
        if (!loses(options[i])) {
            options[kept++] = options[i];
        }
    }
    return kept;
}

class Playout final : private Moves {
public:
    /// A game that lasts longer is not for a guide.
    static constexpr std::size_t longest = 200;
    static constexpr std::size_t most_options = 64;

    struct Option {
        Position position;
        std::int64_t points;
        bool again;
    };

    Playout(Rules& rules, Budget& budget, std::uint64_t seed)
        : Moves(budget, 256), rules_(rules), budget_(budget), random_(seed) {}

    void start(Position position, Player mover);
    /// The first few moves that do not end the game, less some that lose it at once.
    std::span<const Option> list_options();
    /// What the mover gets by ending the game here, if that can be done. Requires list_options().
    std::optional<std::int64_t> ending() const { return ending_; }
    /// Whether the mover reaches the target, if the rules' hint says.
    std::optional<bool> hint_for(std::int64_t target);
    void play(const Option& option);

    Player mover_after(const Option& option) const {
        return option.again || !rules_.traits().partizan ? mover_ : opponent(mover_);
    }
    std::size_t below(std::size_t bound) { return (random_() >> 32) * bound >> 32; }
    /// From 0 up to 1.
    float fraction() { return static_cast<float>(random_() >> 40) / (1 << 24); }

private:
    bool take(std::span<const Word> batch) override;

    Rules& rules_;
    Budget& budget_;
    std::mt19937_64 random_;
    std::vector<Word> position_;
    Player mover_ = Player::left;
    std::optional<std::int64_t> ending_;
    std::size_t count_ = 0;
    std::array<Option, most_options> options_{};
    std::array<std::vector<Word>, most_options> positions_;
};

}  // namespace bouton::guide
