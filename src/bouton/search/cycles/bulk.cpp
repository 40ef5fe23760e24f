#include "bouton/search/cycles/bulk.hpp"

#include <algorithm>
#include <cstdlib>

namespace bouton {

Bulk Bulk::of(const Literal& position) {
    constexpr std::uint64_t bits_of_an_item = 8;
    constexpr std::uint64_t largest = std::uint64_t{1} << 62;
    const std::uint64_t length = position.number.bit_length();
    Bulk bulk{.bits = bits_of_an_item + length + 2 * position.text.size(),
              .magnitude = length > 62
                               ? largest
                               : static_cast<std::uint64_t>(std::abs(position.number.small()))};
    for (const Literal& item : position.items) {
        const Bulk inner = of(item);
        bulk = {.bits = bulk.bits + inner.bits,
                .magnitude = std::min(bulk.magnitude + inner.magnitude, largest)};
    }
    return bulk;
}

}  // namespace bouton
