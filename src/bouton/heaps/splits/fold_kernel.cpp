#include "bouton/heaps/splits/fold_kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/fold_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void fold_plainly(const std::uint8_t* totals, std::span<const FoldedHeap> heaps, Fold fold,
                  const FoldMask& mask, const ValueSets& sets) {
    for (std::size_t total = 0; total < fold_totals; ++total) {
        for (const FoldedHeap& one : heaps) {
            const std::uint32_t partner = *(totals + total - one.heap);
            for (std::uint32_t value = partner ^ (one.bytes & 0xff);
                 partner != unfolded && value < fold.limit; value += fold.size) {
                sets.word(total, value / 64) |=
                    std::uint64_t{1} << value % 64 & mask[value / 64][total % 2];
            }
        }
    }
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
void fold_vectors(const std::uint8_t* totals, std::span<const FoldedHeap> heaps, Fold fold,
                  const FoldMask& mask, const ValueSets& sets) {
    fold_plainly(totals, heaps, fold, mask, sets);
}
#else
using FoldBytes = hn::CappedTag<std::uint8_t, fold_totals>;
using Vector = hn::Vec<FoldBytes>;
using Planes = std::array<Vector, 8>;  // bit j of lane i of plane k: total i has the value 8k + j
constexpr std::size_t fold_lanes = hn::MaxLanes(FoldBytes());

/// Of the 16 * Nibbles values from `first` on. With two nibbles, they are given twice.
template <std::size_t Nibbles>
HWY_INLINE Planes planes_of(const std::uint8_t* totals, std::span<const FoldedHeap> heaps,
                            std::uint32_t first) {
    alignas(16) static constexpr std::array<std::uint8_t, 32> bits{
        1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0,  0,  0,  0,
        0, 0, 0, 0, 0,  0,  0,  0,   1, 2, 4, 8, 16, 32, 64, 128};
    const FoldBytes tag;
    const Vector low_table = hn::LoadDup128(tag, bits.data());
    const Vector high_table = hn::LoadDup128(tag, bits.data() + 16);
    Planes planes;
#pragma GCC unroll 8
    for (Vector& plane : planes) {
        plane = hn::Zero(tag);
    }
    for (const FoldedHeap& one : heaps) {
        const Vector own =
            hn::BitCast(tag, hn::Set(hn::Repartition<std::uint32_t, FoldBytes>(), one.bytes));
        const Vector values = hn::Xor(hn::LoadU(tag, totals - one.heap), own);
        const Vector low = hn::And(values, hn::Set(tag, 0x0f));
        const Vector high = hn::Xor(values, low);
        const Vector low_bits = hn::TableLookupBytes(low_table, low);
        const Vector high_bits = hn::TableLookupBytes(high_table, low);
#pragma GCC unroll 4
        for (std::size_t nibble = 0; nibble < Nibbles; ++nibble) {
            const auto here =
                hn::Eq(high, hn::Set(tag, static_cast<std::uint8_t>(first + 16 * nibble)));
            planes[2 * nibble] = hn::Or(planes[2 * nibble], hn::IfThenElseZero(here, low_bits));
            planes[2 * nibble + 1] =
                hn::Or(planes[2 * nibble + 1], hn::IfThenElseZero(here, high_bits));
        }
    }
#pragma GCC unroll 4
    for (std::size_t i = 2 * Nibbles; i < planes.size(); ++i) {
        planes[i] = planes[i - 2 * Nibbles];
    }
    return planes;
}

/// Three of these leave, in 16-byte block b of vector k, the words of the totals 16b + 2k and the
/// next.
HWY_INLINE Planes interleaved(const Planes& planes) {
    Planes result;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
        result[2 * i] = hn::InterleaveLower(planes[i], planes[i + 4]);
        result[2 * i + 1] = hn::InterleaveUpper(FoldBytes(), planes[i], planes[i + 4]);
    }
    return result;
}

void fold_vectors(const std::uint8_t* totals, std::span<const FoldedHeap> heaps, Fold fold,
                  const FoldMask& mask, const ValueSets& given) {
    const ValueSets sets = given;
    const hn::Full128<std::uint64_t> pair;
    const std::size_t folded_words = (fold.size + 63) / 64;
    for (std::size_t first = 0; first < fold_totals; first += fold_lanes) {
        for (std::uint32_t part = 0; part < folded_words; ++part) {
            const Planes words = interleaved(interleaved(
                interleaved(fold.size == 32 ? planes_of<2>(totals + first, heaps, 0)
                                            : planes_of<4>(totals + first, heaps, 64 * part))));
            alignas(32) std::array<std::uint64_t, fold_lanes> found;
#pragma GCC unroll 8
            for (std::size_t i = 0; i < words.size(); ++i) {
                const hn::Repartition<std::uint64_t, FoldBytes> wide;
                hn::Store(hn::BitCast(wide, words[i]), wide, &found[i * fold_lanes / 8]);
            }
            for (std::size_t word = part; 64 * word < fold.limit; word += folded_words) {
                const auto kept = hn::LoadU(pair, mask[word].data());
                std::uint64_t* const set = &sets.word(first, word);
#pragma GCC unroll 16
                for (std::size_t i = 0; i < fold_lanes; i += 2) {
                    const auto two = hn::And(
                        hn::Load(pair, &found[i % 16 * fold_lanes / 16 + i / 16 * 2]), kept);
                    hn::StoreU(hn::Or(hn::LoadU(pair, set + i), two), pair, set + i);
                }
            }
        }
    }
}
#endif

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

FoldKernel fold_kernel(VectorTarget target) {
    return BOUTON_KERNEL(target, HWY_STATIC_DISPATCH(fold_plainly), fold_vectors);
}

}  // namespace bouton
#endif
