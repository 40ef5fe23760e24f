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
    static std::uint32_t hits(const Scan& scan, std::size_t first, const Candidates& candidates) {
        std::uint32_t hits = 0;
        for (const std::uint64_t taken : scan.amounts) {
            for (std::size_t i = first; i < first + scan_stretch; ++i) {
                std::uint32_t value = 0;
                for (std::size_t byte = 0; 2 * byte < Nibbles; ++byte) {
                    value |= static_cast<std::uint32_t>(scan.smaller[byte][i] ^
                                                        (scan.larger[byte] - taken)[i])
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
    static HWY_INLINE std::uint32_t hits(const Scan& scan, std::size_t first,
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
                                hn::LoadU(tag, scan.larger[nibble / 2] - taken + first + i));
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

/// The stretches are scanned round and round. A slot that comes free takes the next value that the
/// set lacks, and keeps it for one full round at most.
template <class Stretch, std::size_t Nibbles>
class Scanner {
public:
    HWY_INLINE Scanner(const Scan& scan, std::span<std::uint64_t> set)
        : scan_(scan), set_(set), unfed_(~set[0] >> scan.least << scan.least) {}

    HWY_INLINE std::uint32_t run() {
        std::size_t stretch = 0;
        for (feed(); candidates_.live != 0;) {
            stretch = (stretch == 0 ? scan_.stretches : stretch) - 1;
            const std::uint32_t hits =
                Stretch::template hits<Nibbles>(scan_, stretch * scan_stretch, candidates_);
            for (std::uint32_t rest = hits; rest != 0; rest &= rest - 1) {
                const auto slot = static_cast<unsigned>(std::countr_zero(rest));
                set_[candidates_.values[slot] / 64] |= std::uint64_t{1}
                                                       << candidates_.values[slot] % 64;
                candidates_.toggle<Nibbles>(slot);
            }
            if (++clock_ == next_deadline_) {
                expire();
                if (expired_ >= scan_.absent) {
                    return bound_;
                }
                feed();
            } else if (hits != 0) {
                feed();
            }
        }
        return static_cast<std::uint32_t>(64 * set_.size());
    }

private:
    HWY_INLINE void feed() {
        while (candidates_.live != (1U << slots) - 1) {
            if (unfed_ == 0) {
                if (word_ + 1 == set_.size()) {
                    return;
                }
                unfed_ = ~set_[++word_];
                continue;
            }
            const auto bit = static_cast<unsigned>(std::countr_zero(unfed_));
            unfed_ &= unfed_ - 1;
            const auto slot = static_cast<unsigned>(std::countr_one(candidates_.live));
            candidates_.values[slot] = static_cast<std::uint32_t>(64 * word_) + bit;
            candidates_.deadlines[slot] = clock_ + scan_.stretches;
            next_deadline_ = std::min(next_deadline_, candidates_.deadlines[slot]);
            candidates_.toggle<Nibbles>(slot);
        }
    }

    HWY_INLINE void expire() {
        next_deadline_ = ~std::size_t{0};
        for (std::uint32_t rest = candidates_.live; rest != 0; rest &= rest - 1) {
            const auto slot = static_cast<unsigned>(std::countr_zero(rest));
            if (candidates_.deadlines[slot] == clock_) {
                bound_ = std::max(bound_, candidates_.values[slot] + 1);
                ++expired_;
                candidates_.toggle<Nibbles>(slot);
            } else {
                next_deadline_ = std::min(next_deadline_, candidates_.deadlines[slot]);
            }
        }
    }

    const Scan scan_;
    std::span<std::uint64_t> set_;
    Candidates candidates_;
    std::size_t word_ = 0;
    std::uint64_t unfed_;  // the values of that word that are yet to be candidates
    std::size_t expired_ = 0;
    std::uint32_t bound_ = 0;
    std::size_t clock_ = 0;
    std::size_t next_deadline_ = ~std::size_t{0};
};

template <class Stretch>
HWY_INLINE std::uint32_t scan_with(const Scan& scan, std::span<std::uint64_t> set) {
    if (scan.nibbles == 2) {
        return Scanner<Stretch, 2>(scan, set).run();
    }
    return scan.nibbles == 3 ? Scanner<Stretch, 3>(scan, set).run()
                             : Scanner<Stretch, 4>(scan, set).run();
}

std::uint32_t scan_vectors(const Scan& scan, std::span<std::uint64_t> set) {
    return scan_with<VectorStretch>(scan, set);
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

std::uint32_t scan_plainly(const Scan& scan, std::span<std::uint64_t> set) {
    return HWY_STATIC_DISPATCH(scan_with)<HWY_STATIC_DISPATCH(PlainStretch)>(scan, set);
}

}  // namespace

std::uint32_t scan_for_absent(const Scan& scan, std::span<std::uint64_t> set, VectorTarget target) {
    return BOUTON_KERNEL(target, scan_plainly, scan_vectors)(scan, set);
}

}  // namespace bouton
#endif
