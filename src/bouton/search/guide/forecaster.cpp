#include "bouton/search/guide/forecaster.hpp"

#include <random>

#include "bouton/platform/vector_target.hpp"

namespace bouton::guide {

namespace {

constexpr float hidden_rate = 0.1F;
constexpr float output_rate = 0.002F;
constexpr float habit_rate = 0.002F;
/// An error in the work counts for less than one in the odds.
constexpr float work_weight = 0.25F;
constexpr float work_scale = 4;

using Lanes = float __attribute__((vector_size(32), may_alias));
constexpr std::size_t groups = Forecaster::units / 8;

}  // namespace

#define BOUTON_EACH_GROUP _Pragma("GCC unroll 8") for (std::size_t i = 0; i < groups; ++i)

struct Forecaster::Kernels {
    /// The hidden units, in registers.
    struct Sums {
        Lanes lanes[groups];  // NOLINT(*-avoid-c-arrays): a template would drop the attributes
    };

    static const Lanes* lanes_of(const Row& row) { return reinterpret_cast<const Lanes*>(&row); }
    static Lanes* lanes_of(Row& row) { return reinterpret_cast<Lanes*>(&row); }
    [[gnu::always_inline]] static float total(const Lanes& v) {
        return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
    }

    /// Turns the sums of `from` into those of `to`. Returns the change in the habit.
    [[gnu::always_inline]] static float shift(Sums& sums, const Row* rows, const Pattern& from,
                                              const Pattern& to, std::size_t width) {
        float habit = 0;
        for (std::size_t word = 0; word < width; ++word) {
            const Row* const own = rows + first_bit + 64 * word;
            for (Word rest = to.words[word] & ~from.words[word]; rest != 0; rest &= rest - 1) {
                const auto bit = static_cast<std::size_t>(std::countr_zero(rest));
                BOUTON_EACH_GROUP { sums.lanes[i] += lanes_of(own[bit])[i]; }
                habit += rows[habits + word].weights[bit];
            }
            for (Word rest = from.words[word] & ~to.words[word]; rest != 0; rest &= rest - 1) {
                const auto bit = static_cast<std::size_t>(std::countr_zero(rest));
                BOUTON_EACH_GROUP { sums.lanes[i] -= lanes_of(own[bit])[i]; }
                habit -= rows[habits + word].weights[bit];
            }
        }
        return habit;
    }

    [[gnu::always_inline]] static float start(Sums& sums, const Row* rows, const Pattern& pattern,
                                              float input, std::size_t width) {
        BOUTON_EACH_GROUP {
            sums.lanes[i] = lanes_of(rows[constant])[i] + lanes_of(rows[target])[i] * input;
        }
        return shift(sums, rows, {}, pattern, width);
    }

    /// It clips the sums at zero.
    [[gnu::always_inline]] static Forecast finish(Sums& sums, const Row* rows) {
        Lanes a{};
        Lanes b{};
        Lanes c{};
        BOUTON_EACH_GROUP {
            const Lanes unit = sums.lanes[i] = sums.lanes[i] > 0 ? sums.lanes[i] : Lanes{};
            a += unit * lanes_of(rows[odds])[i];
            b += unit * lanes_of(rows[proof])[i];
            c += unit * lanes_of(rows[refutation])[i];
        }
        const auto& offset = rows[offsets].weights;
        return {.odds = total(a) + offset[odds],
                .proof = (total(b) + offset[proof]) * work_scale,
                .refutation = (total(c) + offset[refutation]) * work_scale};
    }

    BOUTON_WIDE static void forecast(const Forecaster& net, std::span<const Query> options,
                                     Forecast* forecasts, float* its_habits) {
        const Pattern like = net.likeness_of(options);
        Sums shared;  // NOLINT(*-member-init)
        for (std::size_t k = 0; k < options.size(); ++k) {
            const Query& option = options[k];
            const Row* const rows = net.rows(option.side);
            if (k == 0 || option.side != options[k - 1].side ||
                option.target != options[k - 1].target) {
                Sums fresh;  // NOLINT(*-member-init)
                start(fresh, rows, like, net.input_of(option.target), net.width_);
                BOUTON_EACH_GROUP { shared.lanes[i] = fresh.lanes[i]; }
            }
            Sums sums;  // NOLINT(*-member-init)
            BOUTON_EACH_GROUP { sums.lanes[i] = shared.lanes[i]; }
            its_habits[k] = shift(sums, rows, like, option.pattern, net.width_);
            forecasts[k] = finish(sums, rows);
        }
    }

    BOUTON_WIDE static Forecast learn(Forecaster& net, const Query& query, float chance,
                                      const Forecast& truth, float rate) {
        Row* const rows = net.rows(query.side);
        const float input = net.input_of(query.target);
        Sums sums;  // NOLINT(*-member-init)
        start(sums, rows, query.pattern, input, net.width_);
        const Forecast before = finish(sums, rows);
        const auto clipped = [](float error) {
            return work_weight * std::clamp(error, -3.0F, 3.0F);
        };
        const std::array errors{
            rate * (chance - chance_of(before.odds)),
            rate * chance * clipped(truth.proof - before.proof),
            rate * (1 - chance) * clipped(truth.refutation - before.refutation)};
        BOUTON_EACH_GROUP {
            Lanes blame{};
            for (std::size_t head = 0; head < errors.size(); ++head) {
                blame += lanes_of(rows[head])[i] * errors[head];
                lanes_of(rows[head])[i] += sums.lanes[i] * (errors[head] * output_rate);
            }
            sums.lanes[i] = sums.lanes[i] > 0 ? blame * hidden_rate : Lanes{};
            lanes_of(rows[constant])[i] += sums.lanes[i];
            lanes_of(rows[target])[i] += sums.lanes[i] * input;
        }
        for (std::size_t head = 0; head < errors.size(); ++head) {
            rows[offsets].weights[head] += errors[head] * output_rate;
        }
        for (std::size_t word = 0; word < net.width_; ++word) {
            for (Word rest = query.pattern.words[word]; rest != 0; rest &= rest - 1) {
                Row& row =
                    rows[first_bit + 64 * word + static_cast<std::size_t>(std::countr_zero(rest))];
                BOUTON_EACH_GROUP { lanes_of(row)[i] += sums.lanes[i]; }
            }
        }
        return before;
    }
};

#undef BOUTON_EACH_GROUP

Forecaster::Forecaster(Position root, float spread)
    : width_(std::min(root.size(), Pattern::most_words)),
      spread_(spread),
      rows_(2 * (first_bit + 64 * width_)) {
    root_ = pattern_of(root);
    std::mt19937_64 random;  // NOLINT(*-msc32-c,*-msc51-cpp): the same on every run
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const std::size_t role = i % (rows_.size() / 2);
        const bool is_zero = role == offsets || (role >= habits && role < first_bit);
        for (float& weight : rows_[i].weights) {
            const float unit = static_cast<float>(random() >> 40) / (1 << 23) - 1;
            weight = is_zero ? 0 : unit * (role < offsets ? 0.2F : 0.15F);
        }
    }
    for (const std::size_t side : {0U, 1U}) {
        rows(side)[offsets].weights = {0, 1, 1};
    }
}

void Forecaster::forecast(std::span<const Query> options, Forecast* forecasts,
                          float* its_habits) const {
    Kernels::forecast(*this, options, forecasts, its_habits);
}

Forecast Forecaster::learn(const Query& query, float chance, const Forecast& truth, float rate) {
    return Kernels::learn(*this, query, chance, truth, rate);
}

void Forecaster::learn_habits(std::span<const Query> options, const float* surplus) {
    const Pattern like = likeness_of(options);
    for (std::size_t k = 0; k < options.size(); ++k) {
        const Pattern& own = options[k].pattern;
        Row* const table = rows(options[k].side) + habits;
        const float step = habit_rate * std::clamp(surplus[k], -4.0F, 4.0F);
        own.for_each_bit(like, width_, [&](std::size_t bit) {
            table[bit / 64].weights[bit % 64] += own.has(bit) ? step : -step;
        });
    }
}

void Forecaster::blend(std::span<Forecaster* const> all) {
    std::vector<Row>& mean = all[0]->rows_;
    for (std::size_t k = 1; k < all.size(); ++k) {
        const float share = 1 / static_cast<float>(k + 1);
        for (std::size_t row = 0; row < mean.size(); ++row) {
            for (std::size_t i = 0; i < groups; ++i) {
                Lanes& lanes = Kernels::lanes_of(mean[row])[i];
                lanes += (Kernels::lanes_of(all[k]->rows_[row])[i] - lanes) * share;
            }
        }
    }
    for (Forecaster* const other : all.subspan(1)) {
        other->rows_ = mean;
    }
}

}  // namespace bouton::guide
