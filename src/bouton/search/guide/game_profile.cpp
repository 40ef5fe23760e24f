#include "bouton/search/guide/game_profile.hpp"

#include <cmath>

#include "bouton/game/move_count.hpp"
#include "bouton/search/guide/forecaster.hpp"
#include "bouton/search/guide/playout.hpp"

namespace bouton::guide {

namespace {

constexpr int games = 64;
/// The natural logarithm of the leaves of the smallest tree that is worth a guide.
constexpr float least_size = 10;
constexpr float largest_spread = 100;
constexpr float least_gap_in_replies = 0.15F;
constexpr float most_local_bits = 7;

struct Mean {
    float sum = 0;
    float count = 0;

    void add(float value) {
        sum += value;
        ++count;
    }
    float value() const { return sum / std::max(count, 1.0F); }
};

float distance(Position a, Position b) {
    int bits = 0;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        bits += std::popcount(a[i] ^ b[i]);
    }
    return static_cast<float>(bits);
}

}  // namespace

GameProfile GameProfile::of(Rules& rules, Position root, Player mover, Budget& budget) {
    GameProfile profile;
    Playout game(rules, budget, 0);
    Mean size;
    Mean score;
    Mean gap;
    Mean bits;
    const auto replies = [&](const Playout::Option& option) {
        const MoveCount moves(rules, option.position, game.mover_after(option), budget);
        return moves.wins_at_once ? NAN : rough_log(static_cast<float>(moves.count) + 1);
    };
    for (int i = 0; i < games; ++i) {
        game.start(root, mover);
        float leaves = 0;
        std::int64_t lead = 0;  // of the mover
        std::size_t plies = 0;
        for (auto options = game.list_options(); !options.empty(); options = game.list_options()) {
            if (++plies == Playout::longest) {
                return {};
            }
            const std::size_t pick = game.below(options.size());
            const Playout::Option& option = options[pick];
            if (options.size() > 1) {
                const Playout::Option& other = options[(pick + 1) % options.size()];
                bits.add(distance(option.position, other.position));
                if (const float more = replies(option) - replies(other); !std::isnan(more)) {
                    gap.add(std::abs(more));
                }
            }
            leaves += rough_log(static_cast<float>(options.size()));
            profile.earns_points = profile.earns_points || option.points != 0;
            lead = (lead + option.points) * (option.again ? 1 : -1);
            game.play(option);
        }
        size.add(leaves);
        if (const std::int64_t last = game.ending().value_or(0); std::abs(last) < largest_score) {
            score.add(std::abs(static_cast<float>(lead + last)));
        }
    }
    profile.spread = std::max(score.value() / 2, 1.0F);
    profile.is_promising = size.value() >= least_size && score.value() <= largest_spread;
    profile.counts_replies = gap.value() >= least_gap_in_replies;
    profile.is_local = bits.value() <= most_local_bits;
    return profile;
}

}  // namespace bouton::guide
