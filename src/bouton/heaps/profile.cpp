#include "bouton/heaps/profile.hpp"

#include <algorithm>

namespace bouton {

namespace {

Profile::Rare rare_heaps_of(const ValueArray& values, const TakeAndBreak& rules, Budget& budget) {
    Census census(budget);
    census.update(values);
    Profile::Rare rare{.space = census.best_space(rules)};
    rare.heaps = census.rare_heaps(rare.space);
    for (std::uint32_t value = 0; value < census.bound(); ++value) {
        const auto has_some = [&](std::size_t parity) {
            return rare.space.is_rare(parity, value) && census.count(value, parity) != 0;
        };
        if (has_some(0) || has_some(1)) {
            rare.values.push_back(value);
        }
    }
    values.visit([&](auto known) {
        for (std::uint64_t seen = 0; seen < rare.heaps;) {
            ++rare.last_heap;
            seen += rare.space.is_rare(rare.last_heap, known[rare.last_heap]) ? 1U : 0U;
        }
    });
    return rare;
}

}  // namespace

Profile profile_of(const ValueArray& values, const TakeAndBreak* rules, Budget& budget) {
    Profile profile;
    values.visit([&](auto known) {
        const auto largest = std::ranges::max(known);
        profile.largest = largest;
        profile.largest_at =
            static_cast<std::uint64_t>(std::ranges::find(known, largest) - known.begin());
    });
    if (rules != nullptr && rules->most_heaps() == 2) {
        profile.rare = rare_heaps_of(values, *rules, budget);
    }
    return profile;
}

}  // namespace bouton
