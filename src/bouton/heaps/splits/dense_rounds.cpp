// Rounds for a game with no sparse space. The threads share out the heaps of a short round. A split
// is *far* if both its heaps are at least as large as the round is long, and so have values before
// it.
//
// First the splits of a few heaps of every value are marked, which between them give most values.
// Then the smallest values that are still missing are scanned for in all the far splits. What is
// left to do in order is a search of the near splits for a candidate or two.
#include <algorithm>

#include "bouton/heaps/splits/rounds.hpp"
#include "bouton/heaps/splits/scan_kernel.hpp"
#include "bouton/heaps/splits/split_search.hpp"

namespace bouton {

namespace {

constexpr std::size_t shortest_round = 128;
constexpr std::uint64_t listed_among = 1 << 20;
constexpr std::size_t listed_of_each_value = 3;  // from either end

std::size_t round_length(const TakeAndBreak& rules) {
    const std::vector<std::uint64_t>& amounts = rules.leaving[2];
    return shortest_round * (1 + (amounts.back() - amounts[0]) / (shortest_round / 2));
}

class DenseRounds final : public Rounds {
public:
    DenseRounds(const Workshop& shop, std::uint64_t end)
        : shop_(shop),
          amounts_(shop.rules.leaving[2]),
          width_(shop.values.width()),
          heaps_(round_length(shop.rules)),
          tiles_((heaps_ + amounts_.back() - amounts_[0] + tile_totals - 1) / tile_totals),
          markers_(shop.pool.size(), Marker(width_, shop.target)),
          search_(shop.rules, shop.values, shop.target),
          listed_(&shop.budget),
          reach_(end / 2 + heaps_ + 2 * scan_stretch),
          total_sets_(shop.budget, tiles_ * tile_totals * shop.words * 8),
          heap_sets_(shop.budget, heaps_ * shop.words * 8),
          bounds_(heaps_) {
        for (std::size_t byte = 0; byte < width_; ++byte) {
            smaller_[byte] = Pages(shop.budget, reach_, Pages::Access::streaming);
            larger_[byte] = Pages(shop.budget, end, Pages::Access::streaming);
        }
        list_some_of_each();
    }

    Settled play() override {
        ValueArray& values = shop_.values;
        values.reserve(values.size() + heaps_);
        values.visit([&](auto known) { copy_bytes(known); });
        if (amounts_.size() == 1) {
            shop_.pool.run(tiles_, [&](std::size_t tile, std::size_t worker) {
                mark(tile, worker);
                scan(tile);
            });
        } else {
            shop_.pool.run(tiles_,
                           [&](std::size_t tile, std::size_t worker) { mark(tile, worker); });
            shop_.pool.run(heaps_ / tile_totals,
                           [&](std::size_t tile, std::size_t /*worker*/) { scan(tile); });
        }
        return values.visit([&](auto known) { return settle(known.data(), known.size()); });
    }

private:
    template <class Value>
    Settled settle(Value* values, std::uint64_t heap) const {
        const std::uint64_t unequal =
            shop_.rules.unequal ? 1 : 0;  // a 0 may be from two equal heaps
        for (std::size_t place = 0; place < heaps_; ++place, ++heap) {
            const auto word = [&](std::size_t index) {
                std::uint64_t options =
                    sets_in(heap_sets_).word(place, index) & ~(index == 0 ? unequal : 0);
                for (const std::uint64_t taken : shop_.rules.leaving[1]) {
                    options |= std::uint64_t{values[heap - taken] / 64 == index}
                               << values[heap - taken] % 64;
                }
                return options;
            };
            const std::uint32_t value =
                least_absent(shop_.words, word, [&](std::uint32_t candidate) {
                    return (candidate >= unequal && candidate < bounds_[place]
                                ? search_.within(heap, 1, heaps_ + 1, candidate)
                                : search_.from(heap, 1, candidate)) != 0;
                });
            if (value == 64 * shop_.words) {
                return {.size = heap, .surprise = value};
            }
            values[heap] = static_cast<Value>(value);
        }
        return {.size = heap};
    }

    ValueSets sets_in(const Pages& pages) const {
        return {
            .first = pages.as<std::uint64_t>(), .words = shop_.words, .set_stride = shop_.words};
    }

    /// The first and the latest of each, which differ most in their partners.
    void list_some_of_each() {
        const std::uint64_t first = heaps_ + tile_totals;
        const std::uint64_t count =
            std::min(shop_.values.size() - amounts_.back(), listed_among) - first;
        for (const bool rising : {true, false}) {
            std::vector<std::size_t> counts(64 * shop_.words);
            for (std::uint64_t i = 0; i < count; ++i) {
                const std::uint64_t heap = first + (rising ? i : count - 1 - i);
                if (const std::uint32_t value = shop_.values[heap];
                    counts[value]++ < listed_of_each_value) {
                    listed_.push_back({.heap = heap, .value = value});
                }
            }
        }
    }

    template <class Value>
    void copy_bytes(std::span<Value> known) {
        const std::uint64_t small = std::min<std::uint64_t>(known.size(), reach_);
        for (std::size_t byte = 0; byte < width_; ++byte) {
            const auto byte_of = [byte](std::uint32_t value) {
                return static_cast<std::uint8_t>(value >> 8 * byte);
            };
            std::ranges::transform(known.subspan(copied_),
                                   larger_[byte].as<std::uint8_t>() + copied_, byte_of);
            std::ranges::transform(known.first(small).subspan(reversed_),
                                   std::make_reverse_iterator(smaller_[byte].as<std::uint8_t>() +
                                                              (reach_ - reversed_)),
                                   byte_of);
        }
        copied_ = known.size();
        reversed_ = small;
    }

    void mark(std::size_t tile, std::size_t worker) {
        const ValueSets sets =
            sets_in(amounts_.size() == 1 ? heap_sets_ : total_sets_).from(tile * tile_totals);
        const std::uint64_t total = shop_.values.size() - amounts_.back() + tile * tile_totals;
        std::fill_n(sets.first, tile_totals * sets.words, 0);
        markers_[worker].mark(shop_.values.bytes().data() + total * width_, listed_, sets);
    }

    void scan(std::size_t tile) {
        const std::uint64_t size = shop_.values.size();
        const std::uint64_t stretches = ((size + heaps_) / 2 - heaps_) / scan_stretch + 1;
        const std::uint64_t largest = heaps_ + stretches * scan_stretch - 1;
        const std::size_t first = tile * tile_totals;
        Scan scan{.amounts = amounts_,
                  .stretches = stretches,
                  .nibbles = width_ == 1 ? 2U : 3U + (shop_.words > 64 ? 1U : 0U),
                  .least = shop_.rules.unequal ? 1U : 0U};
        for (std::size_t byte = 0; byte < width_; ++byte) {
            scan.smaller[byte] = smaller_[byte].as<std::uint8_t>() + (reach_ - 1 - largest);
            scan.larger[byte] = larger_[byte].as<std::uint8_t>() + (size + first - largest);
        }
        const ValueSets sets = sets_in(heap_sets_).from(first);
        if (amounts_.size() > 1) {
            const std::span words(sets.first, tile_totals * sets.words);
            std::ranges::fill(words, 0);
            for (const std::uint64_t taken : amounts_) {
                std::transform(words.begin(), words.end(),
                               &sets_in(total_sets_).word(first + amounts_.back() - taken, 0),
                               words.begin(), std::bit_or());
            }
        }
        const auto bounds = std::span(bounds_).subspan(first).first<tile_totals>();
        scan_for_absent(scan, sets, bounds, shop_.target);
    }

    Workshop shop_;
    std::span<const std::uint64_t> amounts_;
    std::size_t width_;
    std::size_t heaps_;  // of a round
    std::size_t tiles_;  // of its totals
    std::vector<Marker> markers_;
    SplitSearch search_;

    BudgetVector<MarkedHeap> listed_;

    // The bytes of the values, for the scans: of the heaps below reach_, falling, and of all,
    // rising.
    std::array<Pages, 2> smaller_;
    std::array<Pages, 2> larger_;
    std::uint64_t reach_;
    std::uint64_t copied_ = 0;
    std::uint64_t reversed_ = 0;

    Pages total_sets_;
    Pages heap_sets_;
    std::vector<std::uint32_t> bounds_;
};

}  // namespace

std::uint64_t fewest_for_rounds(const TakeAndBreak& rules) {
    return 2 * (round_length(rules) + scan_stretch + rules.most_taken()) + 2;
}

std::unique_ptr<Rounds> dense_rounds(const Workshop& shop, std::uint64_t end) {
    return std::make_unique<DenseRounds>(shop, end);
}

}  // namespace bouton
