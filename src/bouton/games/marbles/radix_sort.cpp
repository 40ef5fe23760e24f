#include "bouton/games/marbles/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "bouton/platform/pages.hpp"

namespace bouton {

namespace {

constexpr int digit_bits = 11;
constexpr std::size_t digits = std::size_t{1} << digit_bits;

/// Returns whichever of the two arrays holds the result.
template <class Word>
Word* sort_between(Word* from, Word* to, std::size_t size, int bits, Budget& budget) {
    for (int shift = 0; shift < bits; shift += digit_bits) {
        std::array<std::size_t, digits> next{};
        std::for_each_n(from, size, [&](Word word) { ++next[(word >> shift) % digits]; });
        std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
        std::for_each_n(from, size,
                        [&](Word word) { to[next[(word >> shift) % digits]++] = word; });
        std::swap(from, to);
        budget.poll();
    }
    return from;
}

}  // namespace

void radix_sort(std::span<std::uint64_t> words, Budget& budget) {
    const std::size_t size = words.size();
    if (size < digits / 4) {
        std::ranges::sort(words);
        return;
    }
    const auto bits = static_cast<int>(std::bit_width(
        std::accumulate(words.begin(), words.end(), std::uint64_t{0}, std::bit_or())));
    if (bits > 32) {
        const Pages spare(budget, words.size_bytes());
        const std::uint64_t* const sorted =
            sort_between(words.data(), spare.as<std::uint64_t>(), size, bits, budget);
        std::memmove(words.data(), sorted, words.size_bytes());
        return;
    }
    // Short words are sorted between the two halves of their own memory.
    std::byte* const bytes = std::as_writable_bytes(words).data();
    for (std::size_t i = 0; i < size; ++i) {
        const auto half = static_cast<std::uint32_t>(words[i]);
        std::memcpy(bytes + 4 * i, &half, 4);
    }
    auto* const halves = reinterpret_cast<std::uint32_t*>(bytes);
    std::memmove(bytes, sort_between(halves, halves + size, size, bits, budget), 4 * size);
    for (std::size_t i = size; i-- > 0;) {
        std::uint32_t half = 0;
        std::memcpy(&half, bytes + 4 * i, 4);
        words[i] = half;
    }
}

}  // namespace bouton
