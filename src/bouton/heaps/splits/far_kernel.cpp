#include "bouton/heaps/splits/far_kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/far_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint64_t, 8>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag{};
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t vectors = Lanes().size() / lanes;

/// A shift moves part of each word into the word before. Those parts are gathered apart, and moved
/// over only when the result is looked at.
class Shifts {
public:
    HWY_INLINE Shifts() {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < vectors; ++i) {
            kept_[i] = carried_[i] = hn::Zero(tag);
        }
    }

    HWY_INLINE void add(const std::uint8_t* plane, std::size_t bit) {
        const std::uint8_t* const bytes = plane + (bit - 1) / 8;
        const std::uint64_t shift = (bit - 1) % 8 + 1;  // never 0, since 64 is no shift
        const Vector down = hn::Set(tag, shift);
        const Vector up = hn::Sub(hn::Set(tag, 64), down);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < vectors; ++i) {
            Vector words;
            hwy::CopyBytes<sizeof(words)>(bytes + i * sizeof(words), &words.raw);
            kept_[i] = hn::Or(kept_[i], hn::Shr(words, down));
            carried_[i] = hn::Or(carried_[i], hn::Shl(words, up));
        }
    }

    /// Returns whether `found` then has all that is wanted.
    HWY_INLINE bool pour_into(Lanes& found, std::uint64_t wanted) const {
        std::array<std::uint64_t, Lanes().size() + 1> carried;
        carried.back() = ~std::uint64_t{0};
#pragma GCC unroll 16
        for (std::size_t i = 0; i < vectors; ++i) {
            hn::StoreU(carried_[i], tag, &carried[i * lanes]);
        }
        Vector all = hn::Set(tag, wanted);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < vectors; ++i) {
            const Vector words = hn::Or(hn::Or(kept_[i], hn::LoadU(tag, &carried[i * lanes + 1])),
                                        hn::LoadU(tag, &found[i * lanes]));
            hn::StoreU(words, tag, &found[i * lanes]);
            all = hn::And(all, words);
        }
        return hn::AllTrue(tag, hn::Eq(all, hn::Set(tag, wanted)));
    }

private:
    std::array<Vector, vectors> kept_;
    std::array<Vector, vectors> carried_;
};

void sweep_planes(const Sweep& sweep, std::uint32_t value, std::uint64_t wanted, Lanes& found) {
    Shifts shifts;
    std::uint32_t interval = 24;
    std::uint32_t until_look = interval;
    const std::size_t first_bit = sweep.first_bit;
    for (const std::uint32_t frequent : sweep.order) {
        const std::uint32_t other = frequent ^ value;
        if (sweep.ranks != nullptr && sweep.ranks[other] < sweep.ranks[frequent]) {
            continue;
        }
        const std::uint8_t* const plane = sweep.planes + frequent * sweep.stride;
        const HeapList list = sweep.lists[other];
        for (const std::uint32_t heap : std::span(list.heaps, list.size)) {
            shifts.add(plane, first_bit - heap);
            if (--until_look == 0) [[unlikely]] {
                if (shifts.pour_into(found, wanted)) {
                    return;
                }
                until_look = interval += 4;
            }
        }
    }
    shifts.pour_into(found, wanted);
}

void transpose_rows(std::span<Lanes, 64> rows, std::span<std::uint64_t, block_totals> sets) {
    for (int step = 32; step > 0; step /= 2) {
        const Vector low = hn::Set(tag, ~std::uint64_t{0} / ((std::uint64_t{1} << step) + 1));
        const auto bit = static_cast<std::size_t>(step);
        for (std::size_t row = 0; row < 64; row = ((row | bit) + 1) & ~bit) {
            for (std::size_t i = 0; i < Lanes().size(); i += lanes) {
                const Vector first = hn::LoadU(tag, &rows[row][i]);
                const Vector second = hn::LoadU(tag, &rows[row | bit][i]);
                const Vector swap = hn::And(hn::Xor(hn::ShiftRightSame(first, step), second), low);
                hn::StoreU(hn::Xor(first, hn::ShiftLeftSame(swap, step)), tag, &rows[row][i]);
                hn::StoreU(hn::Xor(second, swap), tag, &rows[row | bit][i]);
            }
        }
    }
    for (std::size_t word = 0; word < block_totals / 64; ++word) {
        for (std::size_t row = 0; row < 64; ++row) {
            sets[word * 64 + row] = rows[row][word];
        }
    }
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

std::uint64_t word_at(const std::uint8_t* plane, std::size_t bit) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < 8; ++i) {
        word |= std::uint64_t{plane[bit / 8 + i]} << 8 * i;
    }
    return word >> bit % 8 | std::uint64_t{plane[bit / 8 + 8]} << (63 - bit % 8) << 1;
}

void sweep_plainly(const Sweep& sweep, std::uint32_t value, std::uint64_t wanted, Lanes& found) {
    for (const std::uint32_t frequent : sweep.order) {
        const std::uint32_t other = frequent ^ value;
        if (sweep.ranks != nullptr && sweep.ranks[other] < sweep.ranks[frequent]) {
            continue;
        }
        for (const std::uint32_t heap :
             std::span(sweep.lists[other].heaps, sweep.lists[other].size)) {
            std::uint64_t all = wanted;
            for (std::size_t i = 0; i < block_totals / 64; ++i) {
                all &= found[i] |= word_at(sweep.planes + frequent * sweep.stride,
                                           sweep.first_bit - heap + 64 * i);
            }
            if (all == wanted) {
                return;
            }
        }
    }
}

void transpose_plainly(std::span<Lanes, 64> rows, std::span<std::uint64_t, block_totals> sets) {
    for (std::size_t total = 0; total < block_totals; ++total) {
        sets[total] = 0;
        for (std::size_t row = 0; row < 64; ++row) {
            sets[total] |= (rows[row][total / 64] >> total % 64 & 1) << row;
        }
    }
}

}  // namespace

void find_splits(const Sweep& sweep, std::uint32_t value, std::uint64_t wanted, Lanes& found,
                 VectorTarget target) {
    BOUTON_KERNEL(target, sweep_plainly, sweep_planes)(sweep, value, wanted, found);
}

void transpose_block(std::span<Lanes, 64> rows, std::span<std::uint64_t, block_totals> sets,
                     VectorTarget target) {
    BOUTON_KERNEL(target, transpose_plainly, transpose_rows)(rows, sets);
}

}  // namespace bouton
#endif
