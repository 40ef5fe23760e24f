#include "bouton/heaps/splits/scan_kernel.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/scan_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t slots = 16;

struct Candidates {
    alignas(
        16) std::array<std::array<std::uint8_t, 16>, 8> tables{};  // 4 nibbles, for each 8 slots
    std::array<std::uint32_t, slots> values{};
    std::array<std::size_t, slots> deadlines{};
    std::uint32_t live = 0;

    /// Fills an empty slot or empties a full one.
    template <std::size_t Nibbles>
    HWY_INLINE void toggle(unsigned slot) {
        const std::uint32_t value = values[slot];
        live ^= 1U << slot;
        for (std::size_t nibble = 0; nibble < Nibbles; ++nibble) {
            tables[slot / 8 * 4 + nibble][value >> 4 * nibble & 15] ^=
                static_cast<std::uint8_t>(1U << slot % 8);
        }
    }
};

struct PlainStretch {
    template <std::size_t Nibbles>
    static std::uint32_t hits(const Scan& scan, std::size_t first, std::size_t heap,
                              const Candidates& candidates) {
        std::uint32_t hits = 0;
        for (const std::uint64_t taken : scan.amounts) {
            for (std::size_t i = first; i < first + scan_stretch; ++i) {
                std::uint32_t value = 0;
                for (std::size_t byte = 0; 2 * byte < Nibbles; ++byte) {
                    value |= static_cast<std::uint32_t>(scan.smaller[byte][i] ^
                                                        (scan.larger[byte] - taken)[heap + i])
                             << 8 * byte;
                }
                for (std::size_t slot = 0; slot < slots; ++slot) {
                    hits |= (candidates.values[slot] == value ? 1U : 0U) << slot;
                }
            }
        }
        return hits & candidates.live;
    }
};

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using VectorStretch = PlainStretch;
#else
struct VectorStretch {
    using Tag = hn::CappedTag<std::uint8_t, 64>;
    using Vector = hn::Vec<Tag>;

    template <std::size_t Nibbles>
    static HWY_INLINE std::uint32_t hits(const Scan& scan, std::size_t first, std::size_t heap,
                                         const Candidates& candidates) {
        const Tag tag;
        const auto table = [&](std::size_t index) HWY_ATTR {
            return hn::LoadDup128(tag, candidates.tables[index].data());
        };
        const Vector low = hn::Set(tag, 15);
        Vector first_hits = hn::Zero(tag);
        Vector second_hits = hn::Zero(tag);
        for (const std::uint64_t taken : scan.amounts) {
#pragma GCC unroll 2
            for (std::size_t i = 0; i < scan_stretch; i += hn::MaxLanes(tag)) {
                Vector first_eight = hn::Set(tag, 0xff);
                Vector second_eight = first_eight;
#pragma GCC unroll 4
                for (std::size_t nibble = 0; nibble < Nibbles; ++nibble) {
                    const Vector bytes =
                        hn::Xor(hn::LoadU(tag, scan.smaller[nibble / 2] + first + i),
                                hn::LoadU(tag, scan.larger[nibble / 2] - taken + heap + first + i));
                    const Vector lower = nibble + 1 == Nibbles ? bytes : hn::And(bytes, low);
                    const Vector index = nibble % 2 == 0 ? lower : hn::ShiftRight<4>(bytes);
                    first_eight = hn::And(first_eight, hn::TableLookupBytes(table(nibble), index));
                    second_eight =
                        hn::And(second_eight, hn::TableLookupBytes(table(4 + nibble), index));
                }
                first_hits = hn::Or(first_hits, first_eight);
                second_hits = hn::Or(second_hits, second_eight);
            }
        }
        if (hn::AllTrue(tag, hn::Eq(hn::Or(first_hits, second_hits), hn::Zero(tag)))) {
            return 0;
        }
        const hn::Repartition<std::uint64_t, Tag> wide;
        std::array<std::uint64_t, 8> words;
        hn::StoreU(hn::BitCast(wide, hn::Or(hn::InterleaveLower(first_hits, second_hits),
                                            hn::InterleaveUpper(tag, first_hits, second_hits))),
                   wide, words.data());
        std::uint64_t all = 0;
        for (std::size_t i = 0; i < hn::MaxLanes(wide); ++i) {
            all |= words[i];
        }
        all |= all >> 32;
        return static_cast<std::uint16_t>(all | all >> 16);
    }
};
#endif

/// The candidates of one heap. A slot that comes free takes the next value that the set lacks, and
/// the work ends when one of them has lasted through all the stretches.
template <std::size_t Nibbles>
class Sought {
public:
    HWY_INLINE void start(std::span<std::uint64_t> set, const Scan& scan) {
        set_ = set;
        unfed_ = ~set[0] >> scan.least << scan.least;
        feed(scan.stretches);
    }

    const Candidates& candidates() const { return candidates_; }

    /// `deadline` is for the values that take their places.
    HWY_INLINE void drop(std::uint32_t hits, std::size_t deadline) {
        for (; hits != 0; hits &= hits - 1) {
            const auto slot = static_cast<unsigned>(std::countr_zero(hits));
            set_[candidates_.values[slot] / 64] |= std::uint64_t{1}
                                                   << candidates_.values[slot] % 64;
            candidates_.toggle<Nibbles>(slot);
        }
        feed(deadline);
    }

    /// The bound, or 0 if the work has to go on.
    HWY_INLINE std::uint32_t bound_at(std::size_t clock) {
        if (candidates_.live == 0) {
            return static_cast<std::uint32_t>(64 * set_.size());
        }
        std::uint32_t bound = 0;
        if (clock == next_deadline_) {
            next_deadline_ = ~std::size_t{0};
            for (std::uint32_t rest = candidates_.live; rest != 0; rest &= rest - 1) {
                const auto slot = static_cast<unsigned>(std::countr_zero(rest));
                next_deadline_ = std::min(next_deadline_, candidates_.deadlines[slot]);
                bound = std::max(
                    bound, candidates_.deadlines[slot] == clock ? candidates_.values[slot] + 1 : 0);
            }
        }
        return bound;
    }

private:
    HWY_INLINE void feed(std::size_t deadline) {
        next_deadline_ = std::min(next_deadline_, deadline);
        while (candidates_.live != (1U << slots) - 1) {
            if (unfed_ == 0) {
                if (word_ + 1 == set_.size()) {
                    return;
                }
                unfed_ = ~set_[++word_];
                continue;
            }
            const auto slot = static_cast<unsigned>(std::countr_one(candidates_.live));
            candidates_.values[slot] = static_cast<std::uint32_t>(64 * word_) +
                                       static_cast<unsigned>(std::countr_zero(unfed_));
            candidates_.deadlines[slot] = deadline;
            candidates_.toggle<Nibbles>(slot);
            unfed_ &= unfed_ - 1;
        }
    }

    std::span<std::uint64_t> set_;
    Candidates candidates_;
    std::size_t word_ = 0;
    std::uint64_t unfed_ = 0;  // the values of that word that are yet to be candidates
    std::size_t next_deadline_ = ~std::size_t{0};
};

/// The stretches are scanned round and round, each for all the heaps while it is in the cache.
template <class Stretch, std::size_t Nibbles>
void scan_heaps(const Scan scan, const ValueSets& sets,
                std::span<std::uint32_t, tile_totals> bounds) {
    std::array<Sought<Nibbles>, tile_totals> heaps;
    for (std::size_t heap = 0; heap < tile_totals; ++heap) {
        heaps[heap].start({&sets.word(heap, 0), sets.words}, scan);
    }
    std::uint32_t open = (1U << tile_totals) - 1;
    for (std::size_t clock = 1, stretch = 0; open != 0; ++clock) {
        stretch = (stretch == 0 ? scan.stretches : stretch) - 1;
        std::array<std::uint32_t, tile_totals> hits;  // NOLINT(*-member-init)
        for (std::uint32_t rest = open; rest != 0; rest &= rest - 1) {
            const auto heap = static_cast<unsigned>(std::countr_zero(rest));
            hits[heap] = Stretch::template hits<Nibbles>(scan, stretch * scan_stretch, heap,
                                                         heaps[heap].candidates());
        }
        for (std::uint32_t rest = open; rest != 0; rest &= rest - 1) {
            const auto heap = static_cast<unsigned>(std::countr_zero(rest));
            if (hits[heap] != 0) {
                heaps[heap].drop(hits[heap], clock + scan.stretches);
            }
            if (const std::uint32_t bound = heaps[heap].bound_at(clock)) {
                bounds[heap] = bound;
                open ^= 1U << heap;
            }
        }
    }
}

template <class Stretch>
void scan_with(const Scan& scan, const ValueSets& sets,
               std::span<std::uint32_t, tile_totals> bounds) {
    switch (scan.nibbles) {
        case 2: return scan_heaps<Stretch, 2>(scan, sets, bounds);
        case 3: return scan_heaps<Stretch, 3>(scan, sets, bounds);
        default: return scan_heaps<Stretch, 4>(scan, sets, bounds);
    }
}

void scan_vectors(const Scan& scan, const ValueSets& sets,
                  std::span<std::uint32_t, tile_totals> bounds) {
    scan_with<VectorStretch>(scan, sets, bounds);
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

void scan_for_absent(const Scan& scan, const ValueSets& sets,
                     std::span<std::uint32_t, tile_totals> bounds, VectorTarget target) {
    using Plain = HWY_STATIC_DISPATCH(PlainStretch);
    BOUTON_KERNEL(target, HWY_STATIC_DISPATCH(scan_with) < Plain >, scan_vectors)(scan, sets,
                                                                                  bounds);
}

}  // namespace bouton
#endif
