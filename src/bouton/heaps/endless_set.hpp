// Subtraction sets without an end, such as the squares.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bouton/base/budget.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

class EndlessSet {
public:
    /// The names that it takes, in words.
    static constexpr const char* names =
        tr_later("squares, cubes, triangular, primes, fibonacci or powers-of-K");

    /// Empty if there is no set of that name.
    static std::optional<EndlessSet> named(std::string_view name, Budget& budget);

    const std::string& name() const { return name_; }
    /// K for powers-of-K, and otherwise 0.
    std::uint64_t base() const { return base_; }

    /// Its members from 1 to `bound`, rising. The view lasts until a call with a larger bound.
    /// Requires bound < 2^63.
    std::span<const std::uint64_t> up_to(std::uint64_t bound);
    /// Requires that up_to() has passed it.
    std::uint64_t member(std::size_t index) const { return members_[index]; }

private:
    EndlessSet(std::string name, std::uint64_t base, Budget& budget)
        : name_(std::move(name)), base_(base), budget_(&budget), members_(&budget) {}

    void sieve_primes(std::uint64_t bound);
    /// Requires a set other than the primes.
    Integer next_member() const;

    std::string name_;
    std::uint64_t base_;
    Budget* budget_;
    BudgetVector<std::uint64_t> members_;
    std::uint64_t bound_ = 0;
};

}  // namespace bouton
