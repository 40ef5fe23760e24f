#include "bouton/heaps/splits/sparse_space.hpp"

#include <algorithm>

namespace bouton {

void Census::update(const ValueArray& values) {
    values.visit([&](auto known) {
        if (next_ >= known.size()) {
            return;
        }
        std::uint64_t bits = 0;
        for (const auto value : known.subspan(next_)) {
            bits |= value;
        }
        counts_.resize(std::max<std::size_t>(counts_.size(), 2 * std::bit_ceil(bits + 1)));
        std::uint64_t* const counts = counts_.data();
        for (std::uint64_t heap = next_; heap < known.size(); ++heap) {
            ++counts[2 * std::size_t{known[heap]} + heap % 2];
        }
        next_ = known.size();
    });
}

SparseSpace Census::best_space(const TakeAndBreak& rules) const {
    const std::vector<std::uint64_t>& amounts = rules.leaving[2];
    const auto odd = std::ranges::count_if(amounts, [](auto taken) { return taken % 2 != 0; });
    const bool has_parity = odd == 0 || odd == std::ssize(amounts);

    // Entry 2 * mask + by_parity becomes the number of heaps that are not mixed, less the others.
    BudgetVector<std::int64_t> excess(counts_.begin(), counts_.end(), counts_.get_allocator());
    for (std::size_t bit = 1; bit < excess.size(); bit *= 2) {
        for (std::size_t i = 0; i < excess.size(); i = ((i | bit) + 1) & ~bit) {
            excess[i | bit] =
                std::exchange(excess[i], excess[i] + excess[i | bit]) - excess[i | bit];
        }
    }
    std::size_t best = 0;
    for (std::size_t i = 0; i < excess.size(); i += has_parity ? 1 : 2) {
        excess[i] = i % 2 != 0 && odd != 0 ? -excess[i] : excess[i];
        best = excess[i] < excess[best] ? i : best;
    }
    return {.mask = static_cast<std::uint32_t>(best / 2),
            .by_parity = best % 2 != 0,
            .takes_odd = best % 2 != 0 && odd != 0};
}

std::uint64_t Census::rare_heaps(const SparseSpace& space) const {
    std::uint64_t rare = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        rare += space.is_rare(i % 2, static_cast<std::uint32_t>(i / 2)) ? counts_[i] : 0;
    }
    return rare;
}

}  // namespace bouton
