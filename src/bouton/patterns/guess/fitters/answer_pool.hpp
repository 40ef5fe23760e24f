// The expressions that may be the answer in one case of a formula, in order of cost, each with the
// rows on which it is right. For a truth they are False, True and conditions, and otherwise terms.
#pragma once

#include "bouton/patterns/guess/fitters/puzzle.hpp"

namespace bouton::guessing {

class AnswerPool {
public:
    /// For a truth, the first two are False and True.
    static constexpr std::uint32_t constant_truths = 2;

    /// It looks at about `most` expressions.
    AnswerPool(const Puzzle& puzzle, const RowSet& rows, std::size_t most);

    std::uint32_t size() const { return static_cast<std::uint32_t>(rights_.size()); }
    const RowSet& right(std::uint32_t answer) const { return rights_[answer]; }
    int cost(std::uint32_t answer) const { return entries_[answer].cost; }
    Phrase phrase(std::uint32_t answer) const;
    /// The cheapest that is right on all these rows, among the first `most`.
    std::optional<std::uint32_t> right_on(const RowSet& rows, int limit, std::uint32_t most) const;

private:
    struct Entry {
        int cost = 0;
        /// A condition or a term. Else it is the constant `index`.
        bool is_constant = false;
        bool is_negated = false;
        std::int64_t index = 0;
    };

    void add_truths(std::size_t most);
    void add_numbers(const RowSet& rows, std::size_t most);

    const Puzzle& puzzle_;
    std::vector<Entry> entries_;
    std::vector<RowSet> rights_;
    std::vector<std::uint64_t> first_words_;  // of those, which rule out nearly all in a scan
};

}  // namespace bouton::guessing
