// The dense table of a PickGame, a layer at a time.
//
// Layer k is the blocks with k high items, in colexicographic order. Its blocks need only layer
// k - 1, so they are filled in parallel, and all earlier layers are dropped.

#include <algorithm>
#include <atomic>
#include <bit>
#include <system_error>

#include "bouton/base/wording.hpp"
#include "bouton/platform/pages.hpp"
#include "bouton/platform/thread_pool.hpp"
#include "bouton/search/dense/pick_game.hpp"
#include "bouton/search/dense/pick_kernel.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t blocks_in_a_share = 16;

/// Numbers the subsets of each size from 0, in colexicographic order.
class SubsetRanks {
public:
    explicit SubsetRanks(std::size_t items)
        : binomials_(items + 1, std::vector<std::uint64_t>(items + 2)) {
        for (std::size_t n = 0; n <= items; ++n) {
            binomials_[n][0] = 1;
            for (std::size_t k = 1; k <= n; ++k) {
                binomials_[n][k] = binomials_[n - 1][k - 1] + binomials_[n - 1][k];
            }
        }
    }

    std::uint64_t count(std::size_t size) const { return binomials_.back()[size]; }

    std::uint64_t rank(std::uint64_t set) const {
        std::uint64_t rank = 0;
        for (std::size_t k = 1; set != 0; set &= set - 1, ++k) {
            rank += binomials_[static_cast<std::size_t>(std::countr_zero(set))][k];
        }
        return rank;
    }

    std::uint64_t subset(std::size_t size, std::uint64_t rank) const {
        std::uint64_t set = 0;
        for (std::size_t item = binomials_.size() - 1; size > 0;) {
            if (binomials_[--item][size] <= rank) {
                rank -= binomials_[item][size--];
                set |= std::uint64_t{1} << item;
            }
        }
        return set;
    }

private:
    std::vector<std::vector<std::uint64_t>> binomials_;
};

template <class Value>
class PickTable {
public:
    PickTable(const PickGame& game, Budget& budget, VectorTarget target, unsigned block_bits)
        : game_(game),
          budget_(budget),
          target_(target),
          low_(block_bits),
          high_(game.items() - block_bits),
          ranks_(high_) {}

    std::vector<Integer> margins_of_first_picks() {
        allocate();
        for (std::size_t layer = 0; layer <= high_; ++layer) {
            fill_layer(layer);
        }
        const std::uint64_t all_high = (std::uint64_t{1} << high_) - 1;
        const std::size_t all_low = (std::size_t{1} << low_) - 1;
        std::vector<Integer> margins;
        for (std::size_t item = 0; item < game_.items(); ++item) {
            const Value rest = item < low_
                                   ? block(all_high)[all_low ^ std::size_t{1} << item]
                                   : block(all_high ^ std::uint64_t{1} << (item - low_))[all_low];
            margins.push_back(game_.gains[0][item] - Integer::from_int128(rest));
        }
        return margins;
    }

private:
    void allocate() {
        std::array<Integer, 2> bytes;
        for (std::size_t layer = 0; layer <= high_; ++layer) {
            bytes[layer % 2] =
                std::max(bytes[layer % 2], Integer(ranks_.count(layer)) * sizeof(Value) << low_);
        }
        const std::string task = tr("a search of {} items", game_.items());
        budget_.require_memory(bytes[0] + bytes[1], task);

        for (std::size_t side = 0; side < 2; ++side) {
            layers_[side] = Pages(budget_, static_cast<std::size_t>(bytes[side].to_int128()),
                                  Pages::Access::streaming);
        }
    }

    Value* block(std::uint64_t high_items) const {
        const Pages& layer = layers_[static_cast<std::size_t>(std::popcount(high_items)) % 2];
        return layer.as<Value>() + (ranks_.rank(high_items) << low_);
    }

    void fill_layer(std::size_t layer) {
        const std::size_t first_mover = (game_.items() - layer) % 2;  // at entries of even size
        gains_.clear();
        for (std::size_t item = 0; item < game_.items(); ++item) {
            gains_.push_back({static_cast<Value>(game_.gains[first_mover][item].to_int128()),
                              static_cast<Value>(game_.gains[first_mover ^ 1][item].to_int128())});
        }
        const std::uint64_t blocks = ranks_.count(layer);
        std::atomic<std::uint64_t> taken = 0;
        const auto fill_a_share = [&] {
            const std::uint64_t first = taken.fetch_add(blocks_in_a_share);
            for (auto rank = first; rank < std::min(blocks, first + blocks_in_a_share); ++rank) {
                fill(ranks_.subset(layer, rank));
            }
            return first < blocks;
        };

        const ThreadPool::Task help = [&](std::size_t /*index*/, std::size_t /*worker*/) {
            while (fill_a_share()) {
            }
        };
        {
            ThreadPool pool(static_cast<unsigned>(
                std::min<std::uint64_t>(budget_.threads(), blocks / blocks_in_a_share)));
            pool.start(pool.size() - 1, help);
            try {
                while (fill_a_share()) {
                    budget_.advance(blocks_done_ + std::min(blocks, taken.load()),
                                    std::uint64_t{1} << high_, began_);
                }
            } catch (...) {
                taken = blocks;  // the helpers then stop too
                throw;
            }
        }
        blocks_done_ += blocks;
        budget_.count_positions(blocks << low_);
    }

    void fill(std::uint64_t high_items) const {
        std::array<PickSource<Value>, 64> sources{};
        std::size_t count = 0;
        for (std::uint64_t rest = high_items; rest != 0; rest &= rest - 1) {
            const auto item = static_cast<std::size_t>(std::countr_zero(rest));
            sources[count++] = {.block = block(high_items ^ std::uint64_t{1} << item),
                                .gain = gains_[low_ + item]};
        }
        fill_block(PickBlock<Value>{.margins = block(high_items),
                                    .low_gains = std::span(gains_).first(low_),
                                    .sources = std::span(sources).first(count)},
                   target_);
    }

    const PickGame& game_;
    Budget& budget_;
    VectorTarget target_;
    std::size_t low_;
    std::size_t high_;
    SubsetRanks ranks_;
    std::array<Pages, 2> layers_;  // the even layers take turns in one, and the odd in the other
    std::vector<ParityGain<Value>> gains_;
    std::uint64_t blocks_done_ = 0;
    Budget::Clock::time_point began_ = Budget::Clock::now();
};

}  // namespace

std::optional<std::vector<Integer>> margins_by_table(const PickGame& game, Budget& budget,
                                                     VectorTarget target, unsigned block_bits) {
    Integer bound;
    for (std::size_t item = 0; item < game.items(); ++item) {
        bound += std::max(abs(game.gains[0][item]), abs(game.gains[1][item]));
    }
    const std::uint64_t bits = bound.bit_length() + 3;
    if (bits <= 32) {
        return PickTable<std::int32_t>(game, budget, target, block_bits).margins_of_first_picks();
    }
    if (bits <= 64) {
        return PickTable<std::int64_t>(game, budget, target, block_bits).margins_of_first_picks();
    }
    if (bits <= 128) {
        return PickTable<Int128>(game, budget, target, block_bits).margins_of_first_picks();
    }
    return std::nullopt;
}

}  // namespace bouton
