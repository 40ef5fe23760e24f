// What a search of the grammar works on, and the *finishers*: the ways to find one expression that
// gives the answer on a given set of rows, where neither a term nor a condition does.
#pragma once

#include "bouton/patterns/guess/fitters/conditions.hpp"

namespace bouton::guessing {

struct Puzzle {
    const Bank& bank;
    const Conditions& conditions;
    Crew& crew;
    bool is_truth = false;
    Column answers;
    RowSet true_rows;  ///< Where the answer is not 0.
};

struct Part {
    RowSet rows;
    int limit = 0;  ///< On the cost.
    /// About how many terms to look at. The rest of the work is in proportion.
    std::size_t effort = 0;
};

/// Keeps the cheapest of the phrases that it is shown.
struct Cheapest {
    int limit;
    std::optional<Phrase> best;

    void consider(const std::optional<Phrase>& phrase) {
        if (phrase && phrase->cost <= limit) {
            best = phrase;
            limit = phrase->cost - 1;
        }
    }
};

/// Two conditions that differ, or agree, just where the answer is true.
std::optional<Phrase> finish_by_parity(const Puzzle& puzzle, const Part& part);

/// A linear relation with the answer of any two terms, however dear. For a truth, an equation
/// between two that holds just where it is true, or false.
std::optional<Phrase> finish_by_relation(const Puzzle& puzzle, const Part& part);

/// A linear combination of several cheap terms.
std::optional<Phrase> finish_by_combination(const Puzzle& puzzle, const Part& part);

/// The greatest or the least of a few terms.
std::optional<Phrase> finish_by_extreme(const Puzzle& puzzle, const Part& part);

/// A table by the remainder of a term, perhaps added to another.
std::optional<Phrase> finish_by_table(const Puzzle& puzzle, const Part& part);

/// One more operation on the terms, whose results are too many to keep. For a truth, the result is
/// tested against any constant, or for parity.
std::optional<Phrase> finish_by_operation(const Puzzle& puzzle, const Part& part);

}  // namespace bouton::guessing
