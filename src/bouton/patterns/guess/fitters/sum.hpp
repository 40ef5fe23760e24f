// Writes sums of terms as a person would: 2 * a + b, and not a + (a + b).
#pragma once

#include <map>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/fitters/linear_system.hpp"
#include "bouton/patterns/guess/grammar/bank.hpp"

namespace bouton::guessing {

/// A sum of multiples of terms, none of which is itself a sum or a multiple.
class Sum {
public:
    explicit Sum(const Bank& bank, std::int64_t constant = 0) : bank_(bank), constant_(constant) {}

    void add(Bank::Index index, std::int64_t factor) {
        const Bank::Term& term = bank_.term(index);
        if (term.is_constant) {
            constant_ += factor * bank_.values(index)[0];
        } else if (term.operation == Operation::add || term.operation == Operation::subtract) {
            add(term.left, factor);
            add(term.right, term.operation == Operation::add ? factor : -factor);
        } else if (term.operation == Operation::multiply && bank_.term(term.right).is_constant) {
            add(term.left, factor * bank_.values(term.right)[0]);
        } else {
            factors_[index] += factor;
        }
    }

    /// It costs at most `most`, since twins cost less together although they are written apart.
    Phrase phrase(std::int64_t divisor, int most) const {
        const Phrase whole = combination_phrase(
            mapped(factors_, [&](const auto& one) { return bank_.phrase(one.first); }),
            {constant_, mapped(factors_, [](const auto& one) { return one.second; }), divisor});
        return whole.costing(std::min(whole.cost, most));
    }

private:
    const Bank& bank_;
    std::int64_t constant_;
    std::map<Bank::Index, std::int64_t> factors_;
};

}  // namespace bouton::guessing
