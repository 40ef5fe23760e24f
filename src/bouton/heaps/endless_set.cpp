#include "bouton/heaps/endless_set.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/wording.hpp"

namespace bouton {

std::optional<EndlessSet> EndlessSet::named(std::string_view name, Budget& budget) {
    constexpr std::string_view powers = "powers-of-";
    constexpr std::array plain{"squares", "cubes", "triangular", "primes", "fibonacci"};
    const std::string word = folded(name);
    if (word.starts_with(powers)) {
        const std::optional<Integer> base = Integer::parse(word.substr(powers.size()));
        if (base && base->is_small() && *base >= 2) {
            return EndlessSet(std::string(powers) + base->to_string(),
                              static_cast<std::uint64_t>(base->small()), budget);
        }
    }
    if (std::ranges::find(plain, word) == plain.end()) {
        return std::nullopt;
    }
    return EndlessSet(word, 0, budget);
}

std::span<const std::uint64_t> EndlessSet::up_to(std::uint64_t bound) {
    if (bound > bound_ && name_ == "primes") {
        sieve_primes(std::max(bound, bound_ + bound_ / 4));
    } else if (bound > bound_) {
        for (Integer next = next_member(); next <= bound; next = next_member()) {
            budget_->tick();
            members_.push_back(static_cast<std::uint64_t>(next.small()));
        }
        bound_ = bound;
    }
    return {members_.begin(), std::ranges::upper_bound(members_, bound)};
}

Integer EndlessSet::next_member() const {
    const Integer place = members_.size() + 1;
    if (base_ != 0) {
        return power(base_, members_.size());
    }
    if (name_ == "fibonacci") {
        return place <= 2 ? place : Integer(members_.back()) + members_.end()[-2];
    }
    return name_ == "triangular" ? place * (place + 1) / 2 : power(place, name_ == "cubes" ? 3 : 2);
}

void EndlessSet::sieve_primes(std::uint64_t bound) {
    budget_->require_memory(bound / 8, tr("the sieve of the primes"));
    BudgetVector<bool> composite(bound + 1, false, budget_);
    BudgetVector<std::uint64_t> primes(budget_);
    for (std::uint64_t number = 2; number <= bound; ++number) {
        if (composite[number]) {
            continue;
        }
        primes.push_back(number);
        budget_->tick(static_cast<std::int64_t>(bound / number / 256 + 1));
        for (std::uint64_t factor = number; factor <= bound / number; ++factor) {
            composite[factor * number] = true;
        }
    }
    members_ = std::move(primes);
    bound_ = bound;
}

}  // namespace bouton
