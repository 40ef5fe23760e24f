// Hexadecimal games. The values of all the splits of m into two heaps are kept as a set of bits,
// for every m. A split into three is then a smallest heap a, and one of the splits of m - a.
#include <algorithm>
#include <bit>

#include "bouton/heaps/engine.hpp"

namespace bouton {

namespace {

using Words = BudgetVector<std::uint64_t>;

/// Moves each bit i of a word to i xor `by`. Requires by < 64.
std::uint64_t permuted(std::uint64_t word, std::size_t by) {
    for (; by != 0; by &= by - 1) {
        const std::size_t step = by & (0 - by);
        const std::uint64_t low = ~std::uint64_t{0} / ((std::uint64_t{1} << step) + 1);
        word = (word & low) << step | (word >> step & low);
    }
    return word;
}

class ThreeWayEngine final : public Engine {
public:
    ThreeWayEngine(const TakeAndBreak& rules, ValueArray& values, Budget& budget)
        : rules_(rules),
          values_(values),
          budget_(budget),
          pairs_(&budget),
          triples_(&budget),
          buckets_(&budget) {}

    void step(std::uint64_t /*wanted*/) override {
        const std::uint64_t heap = values_.size();
        while (pairs_.size() <= heap) {
            add_splits(pairs_.size());
        }
        Words options(words_ + 1, &budget_);
        for (std::size_t heaps = 0; heaps < rules_.leaving.size(); ++heaps) {
            for (const std::uint64_t taken : rules_.leaving[heaps]) {
                if (heaps >= 2 && taken <= heap) {
                    const Words& more = (heaps == 2 ? pairs_ : triples_)[heap - taken];
                    std::ranges::transform(more, options, options.begin(), std::bit_or());
                } else if (heaps == 1 ? taken < heap : taken == heap) {
                    insert(options, values_[heap - taken]);
                }
            }
        }
        const auto open = std::ranges::find_if(options, [](auto word) { return ~word != 0; });
        values_.push_back(
            static_cast<std::uint32_t>((open - options.begin()) * 64 + std::countr_one(*open)));
    }

private:
    static void insert(Words& set, std::size_t value) {
        set[value / 64] |= std::uint64_t{1} << value % 64;
    }

    void add_splits(std::uint64_t total) {
        if (total > 0) {
            words_ = std::max<std::size_t>(words_, std::bit_ceil(values_[total - 1] / 64 + 1));
        }
        budget_.tick(static_cast<std::int64_t>(total * words_ / 256 + 1));
        Words& pairs = pairs_.emplace_back(words_);
        for (std::uint64_t a = 1; 2 * a <= total; ++a) {
            insert(pairs, values_[a] ^ values_[total - a]);
        }
        // Sets that need the same shuffle within a word are joined first, and shuffled once.
        buckets_.assign(64 * words_, 0);
        for (std::uint64_t a = 1; 3 * a <= total; ++a) {
            const std::size_t value = values_[a];
            const Words& rest = pairs_[total - a];
            for (std::size_t word = 0; word < rest.size(); ++word) {
                buckets_[value % 64 * words_ + (word ^ value / 64)] |= rest[word];
            }
        }
        Words& triples = triples_.emplace_back(words_);
        for (std::size_t i = 0; i < buckets_.size(); ++i) {
            triples[i % words_] |= buckets_[i] != 0 ? permuted(buckets_[i], i / words_) : 0;
        }
    }

    const TakeAndBreak& rules_;
    ValueArray& values_;
    Budget& budget_;
    std::size_t words_ = 1;  // a power of two, enough for any xor of the values so far
    BudgetVector<Words> pairs_;
    BudgetVector<Words> triples_;
    Words buckets_;
};

}  // namespace

std::unique_ptr<Engine> three_way_engine(const TakeAndBreak& rules, ValueArray& values,
                                         Budget& budget) {
    return std::make_unique<ThreeWayEngine>(rules, values, budget);
}

}  // namespace bouton
