#include "bouton/patterns/guess/grammar/folds.hpp"

#include <numeric>

namespace bouton::guessing {

Number folded(Fold fold, Cells items) {
    if (std::ranges::find(items, missing) != items.end()) {
        return missing;
    }
    const auto over = [&](auto start, auto step) {
        return std::accumulate(items.begin(), items.end(), start, step);
    };
    Number count = 0;
    switch (fold) {
        case Fold::length: return static_cast<Number>(items.size());
        case Fold::sum: return narrowed(over(std::int64_t{0}, std::plus()));
        case Fold::bit_xor: return narrowed(over(0, std::bit_xor()));
        case Fold::gcd: return over(0, [](Number a, Number b) { return std::gcd(a, b); });
        case Fold::mex:
            while (std::ranges::find(items, count) != items.end()) {
                ++count;
            }
            return count;
        case Fold::kinds:
            for (auto item = items.begin(); item != items.end(); ++item) {
                count += std::find(items.begin(), item, *item) == item ? 1 : 0;
            }
            return count;
        case Fold::most: return items.empty() ? missing : std::ranges::max(items);
        case Fold::least: return items.empty() ? missing : std::ranges::min(items);
        case Fold::first: return items.empty() ? missing : items.front();
        case Fold::last: break;
    }
    return items.empty() ? missing : items.back();
}

}  // namespace bouton::guessing
