#include "bouton/judge/number_scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bouton/judge/number_scan.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouton::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

Scanned scan(std::string_view text, std::uint64_t* values, std::uint32_t* ends) {
    return scan_numbers(text, values, ends, VectorTarget::scalar);
}

#else

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Pairs = hn::Repartition<std::uint16_t, Bytes>;
using Quads = hn::Repartition<std::uint32_t, Bytes>;
using Words = hn::Repartition<std::uint64_t, Bytes>;
using WordVector = hn::Vec<Words>;

HWY_INLINE hn::Mask<Bytes> are_spaces(hn::Vec<Bytes> bytes) {
    return hn::Eq(hn::Min(bytes, hn::Set(Bytes(), ' ')), bytes);
}

/// Finds where the tokens end, 64 bytes at a time, with hardly a branch that depends on the text.
HWY_INLINE Scanned find_ends(std::string_view text, std::uint32_t* ends) {
    constexpr std::size_t lanes = hn::MaxLanes(Bytes());
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    Scanned result;
    constexpr std::uint64_t last_bit = std::uint64_t{1} << 63;  // spares a test for zero
    std::uint64_t in_token = 0;
    for (std::size_t base = 0; base < text.size(); base += 64) {
        std::uint64_t spaces = 0;
        std::uint64_t feeds = 0;
        for (std::size_t at = 0; at < 64; at += lanes) {
            const auto block = hn::LoadU(Bytes(), bytes + base + at);
            std::array<std::uint64_t, 2> bits{};
            hn::StoreMaskBits(Bytes(), are_spaces(block),
                              reinterpret_cast<std::uint8_t*>(bits.data()));
            hn::StoreMaskBits(Bytes(), hn::Eq(block, hn::Set(Bytes(), '\n')),
                              reinterpret_cast<std::uint8_t*>(&bits[1]));
            spaces |= bits[0] << at;
            feeds |= bits[1] << at;
        }
        const std::uint64_t inside =
            ~std::uint64_t{0} >> (64 - std::min<std::size_t>(64, text.size() - base));
        std::uint64_t found = spaces & (~spaces << 1 | in_token) & inside;
        in_token = ~spaces >> 63;
        result.line_feeds += static_cast<std::size_t>(std::popcount(feeds & inside));
        std::uint32_t* out = ends + result.tokens;
        result.tokens += static_cast<std::size_t>(std::popcount(found));
        do {
            for (int i = 0; i < 8; ++i) {
                *out++ = static_cast<std::uint32_t>(base) +
                         static_cast<std::uint32_t>(std::countr_zero(found | last_bit));
                found &= found - 1;
            }
        } while (found != 0);
    }
    return result;
}

/// All ones in the last space of each word, and in the bytes before it.
HWY_INLINE WordVector up_to_last_space(WordVector words) {
    auto mask =
        hn::BitCast(Words(), hn::VecFromMask(Bytes(), are_spaces(hn::BitCast(Bytes(), words))));
    mask = hn::Or(mask, hn::ShiftRight<8>(mask));
    mask = hn::Or(mask, hn::ShiftRight<16>(mask));
    return hn::Or(mask, hn::ShiftRight<32>(mask));
}

HWY_INLINE hn::Vec<Bytes> digits_of(WordVector words, WordVector ignored) {
    return hn::AndNot(hn::BitCast(Bytes(), ignored),
                      hn::Sub(hn::BitCast(Bytes(), words), hn::Set(Bytes(), '0')));
}

/// Eight digits to a number, by joining neighbours three times.
HWY_INLINE WordVector value_of(hn::Vec<Bytes> digits) {
    const auto twos =
        hn::ShiftRight<8>(hn::Mul(hn::BitCast(Pairs(), digits), hn::Set(Pairs(), (10 << 8) + 1)));
    const auto fours =
        hn::ShiftRight<16>(hn::Mul(hn::BitCast(Quads(), twos), hn::Set(Quads(), (100 << 16) + 1)));
    return hn::Add(hn::MulEven(fours, hn::Set(Quads(), 10'000)),
                   hn::ShiftRight<32>(hn::BitCast(Words(), fours)));
}

/// Each lane gets the 16 bytes up to the end of one token, as two words.
HWY_INLINE WordVector convert(WordVector early, WordVector late) {
    const WordVector zero = hn::Zero(Words());
    const WordVector before_late = up_to_last_space(late);
    const WordVector before_early =
        hn::Or(up_to_last_space(early), hn::VecFromMask(Words(), hn::Ne(before_late, zero)));
    const auto high = digits_of(early, before_early);
    const auto low = digits_of(late, before_late);
    const auto not_digits = hn::SaturatedSub(hn::Max(high, low), hn::Set(Bytes(), 9));
    const auto odd =
        hn::Or(hn::Ne(hn::BitCast(Words(), not_digits), zero), hn::Eq(before_early, zero));
    const WordVector value =
        hn::Add(hn::MulEven(hn::BitCast(Quads(), value_of(high)), hn::Set(Quads(), 100'000'000)),
                value_of(low));
    return hn::Or(value, hn::VecFromMask(Words(), odd));
}

Scanned scan(std::string_view text, std::uint64_t* values, std::uint32_t* ends) {
    constexpr std::size_t group = scan_margin;
    Scanned result = find_ends(text, ends);
    if (result.tokens == 0) {
        return result;
    }
    std::fill_n(ends + result.tokens, group, ends[result.tokens - 1]);
    WordVector seen = hn::Zero(Words());
    std::array<std::uint64_t, group> early{};
    std::array<std::uint64_t, group> late{};
    for (std::size_t first = 0; first < result.tokens; first += group) {
        for (std::size_t i = 0; i < group; ++i) {
            const char* const end = text.data() + ends[first + i];
            std::memcpy(&early[i], end - 16, 8);
            std::memcpy(&late[i], end - 8, 8);
        }
        for (std::size_t i = 0; i < group; i += hn::MaxLanes(Words())) {
            const WordVector value =
                convert(hn::LoadU(Words(), &early[i]), hn::LoadU(Words(), &late[i]));
            hn::StoreU(value, Words(), values + first + i);
            seen = hn::Or(seen, value);
        }
    }
    result.any_odd = !hn::AllFalse(Words(), hn::Eq(seen, hn::Set(Words(), odd_token)));
    return result;
}

#endif

}  // namespace bouton::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouton {

namespace {

Scanned scan_plainly(std::string_view text, std::uint64_t* values, std::uint32_t* ends) {
    Scanned result;
    std::uint64_t value = 0;
    std::size_t length = 0;
    for (std::uint32_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte > ' ') {
            const bool fits = byte >= '0' && byte <= '9' && value != odd_token && length < 15;
            value = fits ? value * 10 + (byte - '0') : odd_token;
            ++length;
            continue;
        }
        if (length > 0) {
            result.any_odd = result.any_odd || value == odd_token;
            values[result.tokens] = value;
            ends[result.tokens++] = at;
        }
        result.line_feeds += byte == '\n' ? 1 : 0;
        value = length = 0;
    }
    return result;
}

}  // namespace

Scanned scan_numbers(std::string_view text, std::uint64_t* values, std::uint32_t* ends,
                     VectorTarget target) {
    return BOUTON_KERNEL(target, scan_plainly, scan)(text, values, ends);
}

}  // namespace bouton
#endif
