#include "bouton/search/dense/pick_kernel.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/search/dense/pick_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The lanes of a vector are the subsets of the lowest two or three items. Its index in the block
/// is a set of the other low items.
template <class Value>
class BlockFiller {
public:
    HWY_INLINE explicit BlockFiller(const PickBlock<Value>& block) : block_(block) {}

    HWY_INLINE void fill() const {
        take_from_sources();
        // Vectors with equally many items do not depend on each other, so their work overlaps.
        const std::size_t bits = block_.low_gains.size() - lane_bits;
        const std::array<LanePicks, 2> picks{lane_picks(0), lane_picks(1)};
        for (std::size_t size = 0; size <= bits; ++size) {
            take_from_smaller_vectors(size, bits);
            take_from_smaller_lanes(size, bits, picks[size % 2]);
        }
    }

private:
    using Tag = hn::CappedTag<Value, 8>;
    using Vector = hn::Vec<Tag>;
    static constexpr Tag tag{};
    static constexpr std::size_t lanes = hn::MaxLanes(Tag());
    static constexpr std::size_t lane_bits = std::countr_zero(lanes);
    static constexpr std::size_t lane_rounds = lane_bits * (lane_bits + 1) / 2;
    static constexpr Value never = -(Value{1} << (8 * sizeof(Value) - 2));
    using Lanes = std::array<Value, lanes>;

    /// In each round, every lane of one size picks one of its items. The other lanes gain `never`.
    struct LanePicks {
        std::array<Lanes, lane_rounds> from;
        std::array<Lanes, lane_rounds> gain;
    };

    static std::size_t parity(std::size_t set) {
        return static_cast<std::size_t>(std::popcount(set)) % 2;
    }

    /// The next larger set of the same size (Gosper). The empty set has none.
    static std::size_t next_set(std::size_t set) {
        if (set == 0) {
            return ~std::size_t{0};
        }
        const std::size_t carried = set + (set & (0 - set));
        return carried | (set ^ carried) >> (std::countr_zero(set) + 2);
    }

    static Lanes spread(const ParityGain<Value>& gain, std::size_t vector_parity) {
        Lanes result{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            result[lane] = gain[parity(lane) ^ vector_parity];
        }
        return result;
    }

    LanePicks lane_picks(std::size_t vector_parity) const {
        LanePicks picks{};
        for (Lanes& gain : picks.gain) {
            gain.fill(never);
        }
        for (std::size_t lane = 1; lane < lanes; ++lane) {
            const auto size = static_cast<std::size_t>(std::popcount(lane));
            std::size_t round = size * (size - 1) / 2;
            for (std::size_t rest = lane; rest != 0; rest &= rest - 1, ++round) {
                const auto item = static_cast<std::size_t>(std::countr_zero(rest));
                picks.from[round][lane] = static_cast<Value>(lane ^ std::size_t{1} << item);
                picks.gain[round][lane] = block_.low_gains[item][parity(lane) ^ vector_parity];
            }
        }
        return picks;
    }

    HWY_INLINE static Vector better(Vector best, Vector gain, const Value* rest) {
        return hn::Max(best, hn::Sub(gain, hn::LoadU(tag, rest)));
    }

    HWY_INLINE void take_from_sources() const {
        const auto sources = block_.sources;
        std::array<std::array<Lanes, 2>, 64> gains;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            gains[i] = {spread(sources[i].gain, 0), spread(sources[i].gain, 1)};
        }
        Value* const out = block_.margins;
        const std::size_t entries = std::size_t{1} << block_.low_gains.size();
        std::size_t at = 0;
        for (; at + 4 * lanes <= entries; at += 4 * lanes) {
            const std::size_t side = parity(at);
            Vector v0 = hn::Set(tag, never);
            Vector v1 = v0;
            Vector v2 = v0;
            Vector v3 = v0;
            for (std::size_t i = 0; i < sources.size(); ++i) {
                const Vector same = hn::LoadU(tag, gains[i][side].data());
                const Vector other = hn::LoadU(tag, gains[i][side ^ 1].data());
                const Value* const from = sources[i].block + at;
                v0 = better(v0, same, from);
                v1 = better(v1, other, from + lanes);
                v2 = better(v2, other, from + 2 * lanes);
                v3 = better(v3, same, from + 3 * lanes);
            }
            hn::StoreU(v0, tag, out + at);
            hn::StoreU(v1, tag, out + at + lanes);
            hn::StoreU(v2, tag, out + at + 2 * lanes);
            hn::StoreU(v3, tag, out + at + 3 * lanes);
        }
        for (; at < entries; at += lanes) {
            Vector best = hn::Set(tag, never);
            for (std::size_t i = 0; i < sources.size(); ++i) {
                best = better(best, hn::LoadU(tag, gains[i][parity(at)].data()),
                              sources[i].block + at);
            }
            hn::StoreU(best, tag, out + at);
        }
        if (sources.empty()) {
            out[0] = 0;
        }
    }

    HWY_INLINE void take_from_smaller_vectors(std::size_t size, std::size_t bits) const {
        std::array<Lanes, 12> gains{};
        for (std::size_t item = 0; item < bits; ++item) {
            gains[item] = spread(block_.low_gains[lane_bits + item], size % 2);
        }
        Value* const out = block_.margins;
        for (std::size_t set = (std::size_t{1} << size) - 1; set >> bits == 0;
             set = next_set(set)) {
            Vector best = hn::LoadU(tag, out + set * lanes);
            for (std::size_t rest = set; rest != 0; rest &= rest - 1) {
                const auto item = static_cast<std::size_t>(std::countr_zero(rest));
                best = better(best, hn::LoadU(tag, gains[item].data()),
                              out + (set ^ (rest & (0 - rest))) * lanes);
            }
            hn::StoreU(best, tag, out + set * lanes);
        }
    }

    HWY_INLINE void take_from_smaller_lanes(std::size_t size, std::size_t bits,
                                            const LanePicks& picks) const {
        Value* const out = block_.margins;
        for (std::size_t set = (std::size_t{1} << size) - 1; set >> bits == 0;
             set = next_set(set)) {
            Vector best = hn::LoadU(tag, out + set * lanes);
            for (std::size_t round = 0; round != lane_rounds; ++round) {
                const Vector rest =
                    hn::TableLookupLanes(best, hn::SetTableIndices(tag, picks.from[round].data()));
                best = hn::Max(best, hn::Sub(hn::LoadU(tag, picks.gain[round].data()), rest));
            }
            hn::StoreU(best, tag, out + set * lanes);
        }
    }

    const PickBlock<Value>& block_;
};

void fill_32(const PickBlock<std::int32_t>& block) { BlockFiller<std::int32_t>(block).fill(); }
void fill_64(const PickBlock<std::int64_t>& block) { BlockFiller<std::int64_t>(block).fill(); }

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

template <class Value>
void fill_plainly(const PickBlock<Value>& block) {
    for (std::size_t set = 0; set >> block.low_gains.size() == 0; ++set) {
        const auto side = static_cast<std::size_t>(std::popcount(set)) % 2;
        Value best = set == 0 && block.sources.empty() ? 0 : -(Value{1} << (8 * sizeof(Value) - 2));
        for (const PickSource<Value>& source : block.sources) {
            best = std::max<Value>(best, source.gain[side] - source.block[set]);
        }
        for (std::size_t rest = set; rest != 0; rest &= rest - 1) {
            const auto item = static_cast<std::size_t>(std::countr_zero(rest));
            best = std::max<Value>(
                best, block.low_gains[item][side] - block.margins[set ^ std::size_t{1} << item]);
        }
        block.margins[set] = best;
    }
}

}  // namespace

void fill_block(const PickBlock<std::int32_t>& block, VectorTarget target) {
    BOUTON_KERNEL(target, fill_plainly<std::int32_t>, fill_32)(block);
}

void fill_block(const PickBlock<std::int64_t>& block, VectorTarget target) {
    BOUTON_KERNEL(target, fill_plainly<std::int64_t>, fill_64)(block);
}

void fill_block(const PickBlock<Int128>& block, VectorTarget /*target*/) { fill_plainly(block); }

}  // namespace bouton
#endif
