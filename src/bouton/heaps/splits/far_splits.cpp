#include "bouton/heaps/splits/far_splits.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace bouton {

namespace {

constexpr std::uint64_t lately = 1 << 15;
constexpr std::uint64_t even_lanes = 0x5555'5555'5555'5555;

/// The bits that a plane keeps before the first unknown heap.
std::uint64_t kept_bits(const FarPlan& plan) { return plan.reach + plan.overlap + 64; }

/// An odd number of cache lines, so that the planes do not fight over the same ones.
std::size_t stride_of(const FarPlan& plan) {
    const std::uint64_t bits = kept_bits(plan) + (plan.dense ? 0 : plan.reach + 4 * plan.totals);
    return (((bits + 2 * plan.totals) / 512 + 4) | 1) * 64;
}

}  // namespace

std::uint64_t FarSplits::plane_bytes(const FarPlan& plan, std::uint32_t bound) {
    return stride_of(plan) * std::max(bound, 64U);
}

FarSplits::FarSplits(const FarPlan& plan, const Census& census, const ValueArray& values,
                     Budget& budget)
    : plan_(plan),
      values_(values),
      bound_(std::max(census.bound(), 64U)),
      words_(bound_ / 64),
      largest_(census.largest()),
      stride_(stride_of(plan)),
      planes_(budget, plane_bytes(plan, bound_)),
      origin_(
          static_cast<std::int64_t>((plan.dense ? plan.reach : values.size()) - kept_bits(plan))),
      next_(static_cast<std::uint64_t>(std::max<std::int64_t>(origin_, 1))),
      last_heaps_(bound_, &budget),
      order_(bound_, &budget),
      ranks_(bound_, &budget),
      in_reach_(&budget),
      rare_(bound_, &budget),
      common_(bound_, &budget),
      lists_(2 * bound_, &budget),
      rows_(budget, plan.totals / block_totals * bound_ * sizeof(Lanes), Pages::Access::streaming),
      finished_(plan.totals / block_totals * words_),
      sets_(plan.totals * words_, &budget),
      complete_(2 * words_, &budget) {
    std::vector<std::uint64_t> counts(bound_);
    values.visit([&](auto known) {
        for (const auto value :
             known.last(plan.dense ? known.size() : std::min(lately, known.size()))) {
            ++counts[value];
        }
        for (std::uint64_t heap = plan.totals; heap < plan.reach && !plan.dense; ++heap) {
            const std::uint32_t value = known[heap];
            if (plan.space && plan.space->is_rare(heap, value)) {
                rare_[value].push_back(static_cast<std::uint32_t>(heap));
            } else if (common_[value].size() < plan.witnesses) {
                common_[value].push_back(static_cast<std::uint32_t>(heap));
            }
        }
    });
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), [&](auto value) { return counts[value]; });
    for (std::uint32_t rank = 0; rank < bound_; ++rank) {
        ranks_[order_[rank]] = rank;
    }
}

template <class Value>
void FarSplits::take_in(std::span<Value> known) {
    auto* const planes = planes_.as<std::uint8_t>();
    std::uint64_t* const last_heaps = last_heaps_.data();
    const std::size_t stride = stride_;
    std::uint64_t bit = next_ - static_cast<std::uint64_t>(origin_);
    for (std::uint64_t heap = next_; heap < known.size(); ++heap, ++bit) {
        const std::size_t value = known[heap];
        planes[value * stride + bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
        last_heaps[value] = heap;
    }
    for (std::uint64_t heap = std::max(next_, plan_.totals); plan_.dense && heap < known.size();
         ++heap) {
        rare_[known[heap]].push_back(static_cast<std::uint32_t>(heap));
    }
    next_ = known.size();
}

/// Drops what is out of reach, if the next round would not fit.
void FarSplits::slide() {
    const std::uint64_t bits = next_ - static_cast<std::uint64_t>(origin_);
    if (plan_.dense || bits + 2 * plan_.totals + 1024 <= 8 * stride_) {
        return;
    }
    const std::size_t dropped = (bits - kept_bits(plan_)) / 8;
    for (std::size_t value = 0; value < bound_; ++value) {
        if (std::byte* const plane = planes_.data() + value * stride_;
            last_heaps_[value] != 0 && static_cast<std::int64_t>(last_heaps_[value]) >= origin_) {
            std::memmove(plane, plane + dropped, stride_ - dropped);
            std::memset(plane + stride_ - dropped, 0, dropped);
        }
    }
    origin_ += static_cast<std::int64_t>(8 * dropped);
}

void FarSplits::survey(std::uint64_t first) {
    in_reach_.clear();
    largest_lately_ = 0;
    for (const std::uint32_t value : order_) {
        if (const std::uint64_t last = last_heaps_[value]; last != 0) {
            largest_ = std::max(largest_, value);
            largest_lately_ = std::max(largest_lately_, last + lately >= first ? value : 0);
            if (last + plan_.reach >= first) {
                in_reach_.push_back(value);
            }
        }
        lists_[value] = {rare_[value].data(), static_cast<std::uint32_t>(rare_[value].size())};
        lists_[bound_ + value] = {common_[value].data(),
                                  static_cast<std::uint32_t>(common_[value].size())};
    }
    std::ranges::fill(complete_, 0);
    for (std::size_t parity = 0; parity < 2; ++parity) {
        for (std::uint32_t value = 0; value <= largest_; ++value) {
            const bool all = plan_.dense || (plan_.space && plan_.space->is_mixed(parity, value));
            complete(parity)[value / 64] |= std::uint64_t{all} << value % 64;
        }
    }
}

void FarSplits::find_value(std::uint64_t first, std::uint32_t value, Lanes& found,
                           VectorTarget target) const {
    const auto lanes_of = [&](std::uint64_t total, std::uint64_t lanes) {
        return (complete_[total % 2 * words_ + value / 64] >> value % 64 & 1) != 0 ? lanes : 0;
    };
    const std::uint64_t complete = lanes_of(first, even_lanes) | lanes_of(first + 1, ~even_lanes);
    Sweep sweep{.planes = planes_.as<std::uint8_t>(),
                .stride = stride_,
                .first_bit = first - static_cast<std::uint64_t>(origin_),
                .order = in_reach_,
                .lists = lists_.data(),
                .ranks = plan_.dense ? ranks_.data() : nullptr};
    found = {};
    if (complete != 0) {
        find_splits(sweep, value, complete, found, target);
    }
    if (~complete != 0 && value <= largest_lately_) {
        sweep.lists += bound_;
        find_splits(sweep, value, ~complete, found, target);
    }
}

void FarSplits::find(std::uint64_t first, Crew& crew, VectorTarget target) {
    values_.visit([&](auto known) { take_in(known); });
    slide();
    survey(first);
    const std::size_t blocks = plan_.totals / block_totals;
    const std::size_t tiles = largest_ / 64 + 1;       // of each block
    const std::uint32_t shares = blocks == 1 ? 8 : 1;  // of each tile
    std::fill(sets_.begin() + static_cast<std::ptrdiff_t>(tiles * plan_.totals), sets_.end(), 0);
    crew.run(blocks * tiles * shares, [&](std::size_t task) {
        const std::size_t tile = task / shares;
        const std::size_t block = tile / tiles;
        const std::size_t word = tile % tiles;
        const std::span<Lanes, 64> rows(rows_.as<Lanes>() + 64 * tile, 64);
        for (std::size_t row = task % shares * 64 / shares; row < (task % shares + 1) * 64 / shares;
             ++row) {
            find_value(first + block * block_totals, static_cast<std::uint32_t>(64 * word + row),
                       rows[row], target);
        }
        if (++finished_[tile] % shares == 0) {
            transpose_block(rows,
                            std::span(sets_)
                                .subspan(word * plan_.totals + block * block_totals)
                                .first<block_totals>(),
                            target);
        }
    });
}

}  // namespace bouton
