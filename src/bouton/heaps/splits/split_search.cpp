#include "bouton/heaps/splits/split_search.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/heaps/splits/split_search.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Value>
std::uint64_t search_plainly(const void* array, std::uint64_t total, std::uint64_t first,
                             std::uint64_t end, std::uint32_t value) {
    const auto* const values = static_cast<const Value*>(array);
    for (; first < end; ++first) {
        if ((values[first] ^ values[total - first]) == static_cast<Value>(value)) {
            return first;
        }
    }
    return 0;
}

template <class Value>
HWY_INLINE std::uint64_t search_vectors(const void* array, std::uint64_t total, std::uint64_t first,
                                        std::uint64_t end, std::uint32_t value) {
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    const auto* const values = static_cast<const Value*>(array);
    const hn::ScalableTag<Value> tag;
    const hn::ScalableTag<std::uint16_t> pairs;
    constexpr std::size_t lanes = hn::MaxLanes(tag);
    const auto hits = [&](std::uint64_t heap) HWY_ATTR {
        auto others = hn::Reverse(
            pairs, hn::BitCast(pairs, hn::LoadU(tag, values + (total - heap - (lanes - 1)))));
        if constexpr (sizeof(Value) == 1) {
            others = hn::Or(hn::ShiftLeft<8>(others), hn::ShiftRight<8>(others));
        }
        return hn::Eq(hn::Xor(hn::LoadU(tag, values + heap), hn::BitCast(tag, others)),
                      hn::Set(tag, static_cast<Value>(value)));
    };
    while (first + 4 * lanes <= end &&
           hn::AllFalse(tag, hn::Or(hn::Or(hits(first), hits(first + lanes)),
                                    hn::Or(hits(first + 2 * lanes), hits(first + 3 * lanes))))) {
        first += 4 * lanes;
    }
    for (; first + lanes <= end; first += lanes) {
        if (const std::intptr_t lane = hn::FindFirstTrue(tag, hits(first)); lane >= 0) {
            return first + static_cast<std::uint64_t>(lane);
        }
    }
#endif
    return search_plainly<Value>(array, total, first, end, value);
}

std::uint64_t search_8(const void* values, std::uint64_t total, std::uint64_t first,
                       std::uint64_t end, std::uint32_t value) {
    return search_vectors<std::uint8_t>(values, total, first, end, value);
}

std::uint64_t search_16(const void* values, std::uint64_t total, std::uint64_t first,
                        std::uint64_t end, std::uint32_t value) {
    return search_vectors<std::uint16_t>(values, total, first, end, value);
}

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

SplitSearch::SplitSearch(const TakeAndBreak& rules, const ValueArray& values, VectorTarget target)
    : rules_(rules),
      values_(values),
      kernel_(values.width() == 1
                  ? BOUTON_KERNEL(target, HWY_STATIC_DISPATCH(search_plainly) < std::uint8_t >,
                                  search_8)
                  : BOUTON_KERNEL(target, HWY_STATIC_DISPATCH(search_plainly) < std::uint16_t >,
                                  search_16)) {}

std::uint64_t SplitSearch::within(std::uint64_t heap, std::uint64_t first, std::uint64_t end,
                                  std::uint32_t value) const {
    for (const std::uint64_t taken : rules_.leaving[2]) {
        const std::uint64_t total = heap - taken;
        const std::uint64_t half = (total - (rules_.unequal ? 1 : 0)) / 2;
        if (const std::uint64_t found =
                kernel_(values_.bytes().data(), total, first, std::min(end, half + 1), value)) {
            return found;
        }
    }
    return 0;
}

std::uint64_t SplitSearch::from(std::uint64_t heap, std::uint64_t first,
                                std::uint32_t value) const {
    for (std::uint64_t stretch = 512; 2 * first <= heap; first += stretch, stretch *= 2) {
        if (const std::uint64_t found = within(heap, first, first + stretch, value)) {
            return found;
        }
    }
    return 0;
}

}  // namespace bouton
#endif
