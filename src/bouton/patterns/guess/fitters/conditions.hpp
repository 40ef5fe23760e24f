// The conditions over the terms of a bank, in order of cost, each with the rows on which it holds.
//
// Invariant: no two hold on the same rows, or on opposite ones, since each stands for its negation
// too.
#pragma once

#include "bouton/patterns/guess/fitters/row_set.hpp"
#include "bouton/patterns/guess/grammar/bank.hpp"

namespace bouton::guessing {

/// One long comparison is harder to read than two short ones, and likelier to fit by chance. So
/// what a condition costs beyond this counts double.
constexpr int plain_condition = 8;
constexpr int weighted(int cost) { return cost + std::max(0, cost - plain_condition); }
constexpr int unweighted(int cost) { return cost - std::max(0, cost - plain_condition + 1) / 2; }

/// One of the conditions, or its negation.
struct Condition {
    std::uint32_t index = 0;
    bool is_negated = false;

    Condition operator!() const { return {index, !is_negated}; }
};

class Conditions {
public:
    /// Every term is tested for being 0, odd and positive. Beyond that it tries about `most`
    /// comparisons. Requires a bank of bank_rows rows.
    Conditions(const Bank& bank, std::size_t most, Crew& crew);

    std::uint32_t size() const { return static_cast<std::uint32_t>(tests_.size()); }
    /// How many cost at most this.
    std::uint32_t up_to(int cost) const;
    int cost(std::uint32_t index) const { return tests_[index].cost; }
    /// The rows on which it does not fault.
    const RowSet& defined(std::uint32_t index) const { return domains_[tests_[index].domain]; }
    const RowSet& truths(std::uint32_t index) const { return truths_[index]; }
    RowSet truths(Condition condition) const {
        return condition.is_negated ? defined(condition.index) - truths_[condition.index]
                                    : truths_[condition.index];
    }
    Phrase phrase(Condition condition) const;
    /// The term, if the condition is that it is odd.
    std::optional<Bank::Index> odd_term(std::uint32_t index) const;

private:
    enum class Relation : std::uint8_t { nonzero, odd, less, equal, remainder, both };

    struct Test {
        Relation relation = Relation::nonzero;
        /// Of `remainder`: 16 * the modulus + the remainder. Of `both`: a bit for each negated
        /// half.
        std::uint8_t detail = 0;
        std::int16_t cost = 0;
        std::uint32_t domain = 0;
        /// Terms, or for `both`, conditions.
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    void add_tests_of_terms(int cost, std::size_t most);
    void add_comparisons(int cost, std::size_t most);
    void add_pairs(int cost, std::size_t most);
    void propose(Relation relation, int cost, std::uint32_t a, std::uint32_t b, int detail = 0);
    /// The rows on which it holds, and those on which it is defined.
    std::pair<RowSet, RowSet> evaluate(const Test& test) const;
    void settle();

    const Bank& bank_;
    Crew& crew_;
    Charge memory_;
    std::vector<Test> tests_;
    std::vector<RowSet> truths_;
    std::vector<RowSet> domains_{~RowSet()};
    HashIndex by_hash_;
    HashIndex domains_by_hash_;
    std::vector<Test> waiting_;
    std::size_t compared_ = 0;
};

}  // namespace bouton::guessing
