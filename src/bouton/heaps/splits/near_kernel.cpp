#include "bouton/heaps/splits/near_kernel.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/near_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The two loops that have a vector form, in their plain form.
struct PlainLoops {
    /// Whether a split of `total` with a heap from `first` up to `end` is worth `value`.
    template <class Value>
    static HWY_INLINE bool has_split(const Value* values, std::uint64_t total, std::uint64_t first,
                                     std::uint64_t end, Value value) {
        for (; first < end; ++first) {
            if ((values[first] ^ values[total - first]) == value) {
                return true;
            }
        }
        return false;
    }

    /// Turns 64 marks into bits, and clears them.
    static HWY_INLINE std::uint64_t take_marks(std::uint8_t* marks) {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < 64; ++i) {
            bits |= std::uint64_t{marks[i] != 0} << i;
            marks[i] = 0;
        }
        return bits;
    }
};

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using VectorLoops = PlainLoops;
#else
struct VectorLoops {
    template <class Value>
    static HWY_INLINE bool has_split(const Value* values, std::uint64_t total, std::uint64_t first,
                                     std::uint64_t end, Value value) {
        const hn::ScalableTag<Value> tag;
        constexpr std::size_t lanes = hn::MaxLanes(tag);
        const auto wanted = hn::Set(tag, value);
        const auto hits = [&](std::uint64_t heap) HWY_ATTR {
            const auto others = reversed(hn::LoadU(tag, values + (total - heap - (lanes - 1))));
            return hn::Eq(hn::Xor(hn::LoadU(tag, values + heap), others), wanted);
        };
        for (; first + 4 * lanes <= end; first += 4 * lanes) {
            if (!hn::AllFalse(tag,
                              hn::Or(hn::Or(hits(first), hits(first + lanes)),
                                     hn::Or(hits(first + 2 * lanes), hits(first + 3 * lanes))))) {
                return true;
            }
        }
        for (; first + lanes <= end; first += lanes) {
            if (!hn::AllFalse(tag, hits(first))) {
                return true;
            }
        }
        return PlainLoops::has_split(values, total, first, end, value);
    }

    static HWY_INLINE std::uint64_t take_marks(std::uint8_t* marks) {
        const hn::ScalableTag<std::uint8_t> tag;
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < 64; i += hn::MaxLanes(tag)) {
            std::uint64_t some = 0;
            hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, marks + i), hn::Set(tag, 1)),
                              reinterpret_cast<std::uint8_t*>(&some));
            hn::StoreU(hn::Zero(tag), tag, marks + i);
            bits |= some << i;
        }
        return bits;
    }

private:
    template <class Vector>
    static HWY_INLINE Vector reversed(Vector vector) {
        const hn::DFromV<Vector> tag;
        const hn::ScalableTag<std::uint16_t> pairs;
        const auto turned = hn::Reverse(pairs, hn::BitCast(pairs, vector));
        if constexpr (sizeof(hn::TFromV<Vector>) == 1) {
            return hn::BitCast(tag, hn::Or(hn::ShiftLeft<8>(turned), hn::ShiftRight<8>(turned)));
        } else {
            return turned;
        }
    }
};
#endif

/// With OneWord, a set is held in a register.
template <class Loops, class Value, bool OneWord>
class Settler {
public:
    HWY_INLINE Settler(Round& round, Value* values)
        : result_(round),
          round_(round),
          values_(values),
          singles_(round.rules->leaving[1]),
          splits_(round.rules->leaving[2]),
          unequal_(round.rules->unequal ? 1 : 0) {}

    HWY_INLINE std::uint64_t settle(std::uint64_t size) {
        std::size_t marked = 0;
        for (std::size_t place = 0; place < round_.totals && scanned_ < most_scanned; ++place) {
            const std::uint64_t total = round_.first_total + place;
            while (marked < round_.marked.size() && round_.marked[marked].heap < total) {
                ++marked;
            }
            add_marked(place, round_.marked.first(marked));
            if (total + splits_[0] == size) {
                const std::uint32_t value = mex(size, total);
                if (result_.surprise) [[unlikely]] {
                    break;
                }
                values_[size++] = static_cast<Value>(value);
            }
        }
        return size;
    }

private:
    static constexpr std::uint64_t most_scanned = 1 << 28;

    HWY_INLINE std::size_t words() const { return OneWord ? 1 : round_.words; }

    HWY_INLINE void add_marked(std::size_t place, std::span<const MarkedHeap> marked) const {
        const Value* const whole = values_ + round_.first_total + place;
        // The smallest come last, since their partners have only just been settled.
        const MarkedHeap* const first = marked.data();
        const MarkedHeap* const last = first + marked.size();
        if constexpr (OneWord) {
            std::uint64_t bits = 0;
#pragma GCC unroll 4
            for (const MarkedHeap* one = last; one != first; --one) {
                bits |= std::uint64_t{1} << (*(whole - one[-1].heap) ^ one[-1].value);
            }
            round_.sets[place] |= bits;
        } else if (!marked.empty()) {
            std::uint8_t* const marks = round_.marks;
#pragma GCC unroll 4
            for (const MarkedHeap* one = last; one != first; --one) {
                marks[*(whole - one[-1].heap) ^ one[-1].value] = 1;
            }
            for (std::size_t word = 0; word < words(); ++word) {
                round_.sets[word * round_.totals + place] |= Loops::take_marks(marks + 64 * word);
            }
        }
        round_.sets[place] &= ~unequal_;  // it may have come from two equal heaps
    }

    HWY_INLINE std::uint32_t mex(std::uint64_t heap, std::uint64_t total) {
        for (std::size_t word = 0; word < words(); ++word) {
            std::uint64_t options = 0;
            for (const std::uint64_t taken : splits_) {
                options |= round_.sets[word * round_.totals + (heap - taken - round_.first_total)];
            }
            for (const std::uint64_t taken : singles_) {
                const std::size_t value = values_[heap - taken];
                options |= std::uint64_t{OneWord || value / 64 == word} << value % 64;
            }
            const std::uint64_t complete = round_.complete[total % 2][word];
            for (std::uint64_t absent = ~options; absent != 0; absent &= absent - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(absent));
                const auto value = static_cast<Value>(64 * word + bit);
                if (round_.probed != 0 && has_option(heap, 1, round_.probed + 1, value)) {
                    continue;
                }
                if ((complete >> bit & 1) != 0 || !scan_finds(heap, value)) {
                    return value;
                }
            }
        }
        return result_.surprise.emplace(static_cast<std::uint32_t>(64 * words()));
    }

    HWY_INLINE bool has_option(std::uint64_t heap, std::uint64_t first, std::uint64_t end,
                               Value value) const {
        for (const std::uint64_t taken : splits_) {
            const std::uint64_t total = heap - taken;
            if (Loops::has_split(values_, total, first, std::min(end, (total - unequal_) / 2 + 1),
                                 value)) {
                return true;
            }
        }
        return false;
    }

    /// In doubling stretches, so that one kind of move is not exhausted while another has an
    /// answer.
    HWY_NOINLINE bool scan_finds(std::uint64_t heap, Value value) {
        std::uint64_t first = round_.probed + 1;
        for (std::uint64_t stretch = 512; 2 * first <= heap; first += stretch, stretch *= 2) {
            scanned_ += stretch * splits_.size();
            if (has_option(heap, first, first + stretch, value)) {
                result_.missed += value >= unequal_ ? first + stretch : 0;
                return true;
            }
        }
        if (round_.stops_when_unsure) {
            result_.surprise = value;
        }
        return false;
    }

    Round& result_;
    const Round round_;  // a copy, which a store of a byte cannot alias
    Value* values_;
    std::span<const std::uint64_t> singles_;
    std::span<const std::uint64_t> splits_;
    std::uint64_t unequal_;
    std::uint64_t scanned_ = 0;
};

template <class Loops, class Value>
HWY_INLINE std::uint64_t settle_with(Round& round, Value* values, std::uint64_t size) {
    if constexpr (sizeof(Value) == 1) {
        if (round.words == 1) {
            return Settler<Loops, Value, true>(round, values).settle(size);
        }
    }
    return Settler<Loops, Value, false>(round, values).settle(size);
}

std::uint64_t settle_8(Round& round, std::uint8_t* values, std::uint64_t size) {
    return settle_with<VectorLoops>(round, values, size);
}

std::uint64_t settle_16(Round& round, std::uint16_t* values, std::uint64_t size) {
    return settle_with<VectorLoops>(round, values, size);
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

template <class Value>
std::uint64_t settle_plainly(Round& round, Value* values, std::uint64_t size) {
    return HWY_STATIC_DISPATCH(settle_with)<HWY_STATIC_DISPATCH(PlainLoops)>(round, values, size);
}

}  // namespace

std::uint64_t settle(Round& round, std::uint8_t* values, std::uint64_t size, VectorTarget target) {
    return BOUTON_KERNEL(target, settle_plainly<std::uint8_t>, settle_8)(round, values, size);
}

std::uint64_t settle(Round& round, std::uint16_t* values, std::uint64_t size, VectorTarget target) {
    return BOUTON_KERNEL(target, settle_plainly<std::uint16_t>, settle_16)(round, values, size);
}

}  // namespace bouton
#endif
