#include "bouton/heaps/splits/mark_kernel.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/mark_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// From one total's marks to the next. The extra keeps them in different sets of the cache.
template <class Value>
constexpr std::size_t marks_stride =
    (std::size_t{1} << 8 * sizeof(Value)) + (sizeof(Value) - 1) * 576;

/// The values of the splits that some listed heaps make, a word for each 8 or 4 totals.
template <class Value, std::size_t Heaps>
class Splits {
public:
    HWY_INLINE Splits(const Value* totals, const MarkedHeap* heaps) {
        constexpr std::uint64_t ones = ~std::uint64_t{0} / static_cast<Value>(~Value{0});
#pragma GCC unroll 8
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const MarkedHeap& one = heaps[i / sizeof(Value)];
            std::memcpy(&words_[i], totals - one.heap + i % sizeof(Value) * in_word, 8);
            words_[i] ^= one.value * ones;
        }
    }

    HWY_INLINE void mark(std::uint8_t* marks) const {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < Heaps * tile_totals; ++i) {
            const auto value =
                static_cast<Value>(words_[i / in_word] >> i % in_word * 8 * sizeof(Value));
            marks[i % tile_totals * marks_stride<Value> + value] = 0xff;
        }
    }

private:
    static constexpr std::size_t in_word = 8 / sizeof(Value);

    std::array<std::uint64_t, Heaps * sizeof(Value)> words_;
};

/// Turns 64 marks into bits, and clears them.
HWY_INLINE std::uint64_t take_marks(std::uint8_t* marks) {
    const hn::CappedTag<std::uint8_t, 64> tag;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; i += hn::MaxLanes(tag)) {
        std::uint64_t some = 0;
        hn::StoreMaskBits(tag, hn::MaskFromVec(hn::LoadU(tag, marks + i)),
                          reinterpret_cast<std::uint8_t*>(&some));
        hn::StoreU(hn::Zero(tag), tag, marks + i);
        bits |= some << i;
    }
    return bits;
}

// The loads of a batch come before the stores of the one before, and so never wait for them.
template <class Value>
HWY_INLINE void mark_tile(const Value* totals, std::span<const MarkedHeap> heaps,
                          std::uint8_t* marks, const ValueSets sets) {
    constexpr std::size_t batch = 4 / sizeof(Value);
    std::size_t left = heaps.size();
    for (; left % batch != 0; --left) {
        Splits<Value, 1>(totals, &heaps[left - 1]).mark(marks);
    }
    if (left != 0) {
        Splits<Value, batch> now(totals, &heaps[left -= batch]);
        while (left != 0) {
            const Splits<Value, batch> next(totals, &heaps[left -= batch]);
            now.mark(marks);
            now = next;
        }
        now.mark(marks);
    }
    for (std::size_t word = 0; word < sets.words; ++word) {
        std::array<std::uint64_t, tile_totals> bits;
        for (std::size_t total = 0; total < tile_totals; ++total) {
            bits[total] = sets.word(total, word) |
                          take_marks(marks + total * marks_stride<Value> + 64 * word);
        }
        for (std::size_t total = 0; total < tile_totals; ++total) {
            sets.word(total, word) = bits[total];
        }
    }
}

void mark_8(const void* totals, std::span<const MarkedHeap> heaps, std::uint8_t* marks,
            const ValueSets& sets) {
    mark_tile(static_cast<const std::uint8_t*>(totals), heaps, marks, sets);
}

void mark_16(const void* totals, std::span<const MarkedHeap> heaps, std::uint8_t* marks,
             const ValueSets& sets) {
    mark_tile(static_cast<const std::uint16_t*>(totals), heaps, marks, sets);
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

template <class Value>
void mark_plainly(const void* totals, std::span<const MarkedHeap> heaps, std::uint8_t* /*marks*/,
                  const ValueSets& sets) {
    for (std::size_t total = 0; total < tile_totals; ++total) {
        for (const MarkedHeap& one : heaps) {
            const std::uint64_t value =
                *(static_cast<const Value*>(totals) + total - one.heap) ^ one.value;
            sets.word(total, value / 64) |= std::uint64_t{1} << value % 64;
        }
    }
}

}  // namespace

Marker::Marker(std::size_t width, VectorTarget target)
    : kernel_(width == 1 ? BOUTON_KERNEL(target, mark_plainly<std::uint8_t>, mark_8)
                         : BOUTON_KERNEL(target, mark_plainly<std::uint16_t>, mark_16)),
      marks_(tile_totals * (width == 1 ? HWY_STATIC_DISPATCH(marks_stride) < std::uint8_t >
                                       : HWY_STATIC_DISPATCH(marks_stride) < std::uint16_t >)) {}

}  // namespace bouton
#endif
