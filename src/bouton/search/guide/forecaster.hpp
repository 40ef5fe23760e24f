// A small neural network that guesses, from the bits of a position alone, whether the mover reaches
// a target, and how much work it takes to prove that or to refute it.
//
// It only orders moves, so it may use floats and be as wrong as it likes. Its sums are taken in one
// fixed order, so that on one thread every processor searches the same nodes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "bouton/game/position.hpp"

namespace bouton::guide {

/// Within a hundredth or so, which is close enough and much quicker than the library.
inline float rough_exp(float x) {
    const float biased = std::min(std::max(x, -40.0F), 40.0F) * 1.442695F + 127;
    const auto whole = static_cast<std::int32_t>(biased);
    const float rest = biased - static_cast<float>(whole);
    return std::bit_cast<float>(whole << 23) * (1 + rest * (0.6565F + rest * 0.3435F));
}
inline float rough_log(float x) {
    const auto bits = std::bit_cast<std::int32_t>(x);
    const float rest = static_cast<float>(bits & 0x7f'ffff) / 8'388'608;
    return (static_cast<float>((bits >> 23) - 127) + rest * (1.3466F - 0.3466F * rest)) * 0.693147F;
}
inline float chance_of(float odds) { return 1 / (1 + rough_exp(-odds)); }

/// All three are logarithms.
struct Forecast {
    float odds;        ///< That the target is reached.
    float proof;       ///< The nodes that it takes if so.
    float refutation;  ///< And if not.

    static Forecast sure(bool is_reached) { return {.odds = is_reached ? 8.0F : -8.0F}; }
    /// Of the move that leads to this position.
    Forecast for_mover(bool again) const {
        return again ? *this : Forecast{.odds = -odds, .proof = refutation, .refutation = proof};
    }
    /// The work to expect for each success. Work counts by its square root, since a table shares
    /// much of it among the branches. The lowest price is best tried first.
    float price() const {
        return proof / 2 + rough_log(1 + rough_exp((refutation - proof) / 2 - odds));
    }
};

/// What the network sees: the bits in which a position differs from the root. Those of a wide
/// position are folded onto each other.
struct Pattern {
    static constexpr std::size_t most_words = 4;

    std::array<Word, most_words> words;

    /// Calls visit(index) for each bit of the first `width` words that differs from `other`.
    template <class Visit>
    [[gnu::always_inline]] void for_each_bit(const Pattern& other, std::size_t width,
                                             Visit visit) const {
        for (std::size_t i = 0; i < width; ++i) {
            for (Word rest = words[i] ^ other.words[i]; rest != 0; rest &= rest - 1) {
                visit(64 * i + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }
    bool has(std::size_t bit) const { return (words[bit / 64] >> bit % 64 & 1) != 0; }
};

/// A position to forecast. The player who moves at the root is side 0.
struct Query {
    Pattern pattern;
    std::size_t side;
    std::int64_t target;  ///< The least that the mover is to get.

    Query after(const Pattern& next, std::int64_t points, bool again) const {
        return {.pattern = next,
                .side = again ? side : 1 - side,
                .target = again ? target - points : points - target + 1};
    }
};

class Forecaster {
public:
    static constexpr std::size_t units = 64;
    static constexpr std::size_t most_queries = 64;

    /// `spread` is about how far scores lie from zero.
    Forecaster(Position root, float spread);

    std::size_t width() const { return width_; }
    Pattern pattern_of(Position position) const {
        const auto word = [&](std::size_t i) {
            Word sum = root_.words[i] ^ (i < position.size() ? position[i] : 0);
            for (i += Pattern::most_words; i < position.size(); i += Pattern::most_words) {
                sum ^= position[i];
            }
            return sum;
        };
        if (position.size() <= 2) [[likely]] {
            return {{root_.words[0] ^ position[0],
                     root_.words[1] ^ (position.size() == 2 ? position[1] : 0), root_.words[2],
                     root_.words[3]}};
        }
        return {{word(0), word(1), word(2), word(3)}};
    }

    /// What most of them have in common, judging by three.
    Pattern likeness_of(std::span<const Query> options) const {
        const auto& a = options.front().pattern.words;
        const auto& b = options[options.size() / 2].pattern.words;
        const auto& c = options.back().pattern.words;
        Pattern like{};
        for (std::size_t i = 0; i < width_; ++i) {
            like.words[i] = (a[i] & b[i]) | (c[i] & (a[i] | b[i]));
        }
        return like;
    }

    /// For the options of one position, which share most of the work. It also gives their *habits*:
    /// what such a move usually adds to the price, wherever it is made.
    void forecast(std::span<const Query> options, Forecast* forecasts, float* habits) const;

    /// One step towards the truth. Returns the forecast before it.
    Forecast learn(const Query& query, float chance, const Forecast& truth, float rate);
    /// `surplus` is by how much the price of each option exceeds its habit.
    void learn_habits(std::span<const Query> options, const float* surplus);

    /// Makes each of them the mean of all.
    static void blend(std::span<Forecaster* const> all);

private:
    struct alignas(32) Row {
        std::array<float, units> weights;
    };
    struct Kernels;

    // The rows of one side. One for each bit follows.
    enum : std::uint8_t {
        odds,
        proof,
        refutation,
        offsets,
        constant,
        target,
        habits,
        first_bit = habits + Pattern::most_words
    };

    const Row* rows(std::size_t side) const { return &rows_[side * (first_bit + 64 * width_)]; }
    Row* rows(std::size_t side) { return &rows_[side * (first_bit + 64 * width_)]; }
    float input_of(std::int64_t aim) const {
        return std::clamp((static_cast<float>(aim) - 0.5F) / spread_, -4.0F, 4.0F);
    }

    Pattern root_{};
    std::size_t width_;
    float spread_;
    std::vector<Row> rows_;
};

}  // namespace bouton::guide
