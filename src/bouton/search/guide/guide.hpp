// Orders the moves for one thread of a long search. It weighs four things:
//
//     the forecast   of the work that the move takes for each success
//     its habit      the mean of that, wherever the move is made. Keeping to one order brings many
//                    lines to the same position, and so this counts for more than the forecast
//     its replies    how few it leaves, that the table cannot answer
//     lessons        from the moves that were lately tried in vain, on boards much like this one
#pragma once

#include "bouton/search/guide/forecaster.hpp"
#include "bouton/search/guide/game_profile.hpp"

namespace bouton::guide {

class Guide {
public:
    struct Option {
        const Word* words;  // Not a Position, which would have a whole array of these cleared.
        std::size_t length;
        std::int64_t points;
        bool again;
        float replies;  ///< 0 if they were not counted.
    };

    /// The forecaster has to outlive it.
    Guide(const Forecaster& forecaster, const GameProfile& profile, std::size_t depths);

    const GameProfile& profile() const { return profile_; }

    /// The search has come to this position. `again` says whether the mover is that of the last.
    void enter(std::size_t depth, Position position, bool again) {
        line_[depth + 1] = {.pattern = forecaster_->pattern_of(position),
                            .side = depth == 0 ? 0 : line_[depth].side ^ (again ? 0 : 1)};
    }

    /// Of the options of the position at that depth. The lowest price is best tried first.
    void price(std::size_t depth, std::int64_t target, std::span<const Option> options,
               float* prices) const;

    /// `worse` was priced below `better` by `lead`, and trying it wasted that share of the work.
    void correct(std::size_t depth, Position better, Position worse, float lead, float waste);

private:
    struct Stop {
        Pattern pattern{};
        std::size_t side = 0;
    };
    /// The bits of a position, and then those that the last two moves changed.
    struct Context {
        std::array<std::uint16_t, 2 * 64 * Pattern::most_words> inputs;
        std::size_t of_position = 0;
        std::size_t count = 0;
    };

    void find_context(std::size_t depth, Context& context) const;
    std::size_t lessons_at(std::size_t side, std::size_t bit) const {
        return (side * bits_ + bit) * 2 * bits_;
    }

    const Forecaster* forecaster_;
    GameProfile profile_;
    std::size_t bits_;
    std::vector<Stop> line_;      // from 1
    std::vector<float> lessons_;  // by side, by the bit of an option, and by input
};

}  // namespace bouton::guide
