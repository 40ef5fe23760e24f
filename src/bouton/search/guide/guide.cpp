#include "bouton/search/guide/guide.hpp"

#include <cmath>

namespace bouton::guide {

namespace {

constexpr float forecast_weight = 1.2F;
constexpr float habit_weight = 2.5F;
constexpr float reply_weight = 3;
/// Where all moves leave about as many replies, only the table tells them apart.
constexpr float slight_reply_weight = 0.3F;
constexpr float position_rate = 0.05F;
constexpr float last_moves_rate = 0.1F;
/// A lesson fades as others are learnt, and so none grows past the inverse of this.
constexpr float fading = 2;

}  // namespace

Guide::Guide(const Forecaster& forecaster, const GameProfile& profile, std::size_t depths)
    : forecaster_(&forecaster),
      profile_(profile),
      bits_(64 * forecaster.width()),
      line_(depths + 1),
      lessons_(profile.is_local ? lessons_at(2, 0) : 0) {}

inline void Guide::find_context(std::size_t depth, Context& context) const {
    const Pattern& now = line_[depth + 1].pattern;
    std::size_t count = 0;
    now.for_each_bit({}, bits_ / 64, [&](std::size_t bit) {
        context.inputs[count++] = static_cast<std::uint16_t>(bit);
    });
    context.of_position = count;
    if (depth >= 2) {
        now.for_each_bit(line_[depth - 1].pattern, bits_ / 64, [&](std::size_t bit) {
            context.inputs[count++] = static_cast<std::uint16_t>(bits_ + bit);
        });
    }
    context.count = count;
}

void Guide::price(std::size_t depth, std::int64_t target, std::span<const Option> options,
                  float* prices) const {
    const Query here{.pattern = {}, .side = line_[depth + 1].side, .target = target};
    std::array<Query, Forecaster::most_queries> queries;       // NOLINT(*-member-init)
    std::array<Forecast, Forecaster::most_queries> forecasts;  // NOLINT(*-member-init)
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Option& option = options[i];
        queries[i] = here.after(forecaster_->pattern_of({option.words, option.length}),
                                option.points, option.again);
    }
    const std::span<const Query> asked(queries.data(), options.size());
    forecaster_->forecast(asked, forecasts.data(), prices);
    for (std::size_t i = 0; i < options.size(); ++i) {
        prices[i] = habit_weight * prices[i] +
                    forecast_weight * forecasts[i].for_mover(options[i].again).price();
        if (options[i].replies != 0) {
            prices[i] += (profile_.counts_replies ? reply_weight : slight_reply_weight) *
                         rough_log(options[i].replies);
        }
    }
    if (!profile_.is_local) {
        return;
    }
    Context context;  // NOLINT(*-member-init)
    find_context(depth, context);
    const Pattern like = forecaster_->likeness_of(asked);
    // Options often change the same bits, so each is summed once.
    Pattern changed{};
    for (const Query& query : asked) {
        for (std::size_t i = 0; i < Pattern::most_words; ++i) {
            changed.words[i] |= query.pattern.words[i] ^ like.words[i];
        }
    }
    std::array<float, 64 * Pattern::most_words> sums;  // NOLINT(*-member-init)
    changed.for_each_bit({}, bits_ / 64, [&](std::size_t bit) {
        const float* const row = &lessons_[lessons_at(here.side, bit)];
        float even = 0;
        float odd = context.count % 2 != 0 ? row[context.inputs[context.count - 1]] : 0;
        for (std::size_t k = 1; k < context.count; k += 2) {
            even += row[context.inputs[k - 1]];
            odd += row[context.inputs[k]];
        }
        sums[bit] = (even + odd) * (like.has(bit) ? 1.0F : -1.0F);
    });
    for (std::size_t i = 0; i < options.size(); ++i) {
        queries[i].pattern.for_each_bit(like, bits_ / 64,
                                        [&](std::size_t bit) { prices[i] += sums[bit]; });
    }
}

void Guide::correct(std::size_t depth, Position better, Position worse, float lead, float waste) {
    if (!profile_.is_local) {
        return;
    }
    Context context;  // NOLINT(*-member-init)
    find_context(depth, context);
    const Pattern good = forecaster_->pattern_of(better);
    const Pattern bad = forecaster_->pattern_of(worse);
    float changed = 0;
    good.for_each_bit(bad, bits_ / 64, [&](std::size_t /*bit*/) { ++changed; });
    const float size = chance_of(lead) * waste * 2 / std::max(changed, 2.0F);
    good.for_each_bit(bad, bits_ / 64, [&](std::size_t bit) {
        float* const row = &lessons_[lessons_at(line_[depth + 1].side, bit)];
        const float step = good.has(bit) ? size : -size;
        for (std::size_t k = 0; k < context.count; ++k) {
            float& weight = row[context.inputs[k]];
            weight += (step - fading * size * weight) *
                      (k < context.of_position ? position_rate : last_moves_rate);
        }
    });
}

}  // namespace bouton::guide
