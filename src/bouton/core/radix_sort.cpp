#include "bouton/core/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "bouton/core/pages.hpp"

namespace bouton {

void radix_sort(std::span<std::uint64_t> words, Budget& budget) {
    constexpr int digit_bits = 11;
    constexpr std::size_t digits = std::size_t{1} << digit_bits;
    if (words.size() < digits / 4) {
        std::ranges::sort(words);
        return;
    }
    const std::uint64_t any =
        std::accumulate(words.begin(), words.end(), std::uint64_t{0}, std::bit_or());
    const Pages spare(budget, words.size_bytes());
    std::span from = words;
    std::span to(spare.as<std::uint64_t>(), words.size());
    for (int shift = 0; shift < 64 && any >> shift != 0; shift += digit_bits) {
        std::array<std::size_t, digits> next{};
        for (const std::uint64_t word : from) {
            ++next[(word >> shift) % digits];
        }
        std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
        for (const std::uint64_t word : from) {
            to[next[(word >> shift) % digits]++] = word;
        }
        std::swap(from, to);
        budget.poll();
    }
    if (from.data() != words.data()) {
        std::ranges::copy(from, words.begin());
    }
}

}  // namespace bouton
