// Finds a formula as a list of *rules*, each a condition and the answer where it is the first to
// hold, with one last answer for the rest. For a truth that covers `and`, `or` and `if`.
//
// It is a beam search. A list is ranked by its cost and by the bits that it would still take to
// write out the answers on the rows that it leaves.
#pragma once

#include "bouton/patterns/guess/fitters/fitters.hpp"
#include "bouton/patterns/guess/fitters/puzzle.hpp"

namespace bouton::guessing {

struct CaseEffort {
    std::size_t width = 0;  ///< Of the beam.
    std::size_t rules = 0;  ///< The most in a list.
    /// How many of the cheapest conditions are tried as a split, before any answer is known.
    std::uint32_t splits = 0;
};

/// `whole` has the rows to explain, the limit on the cost, and the effort for a finisher.
Proposals split_by_cases(const Puzzle& puzzle, const Part& whole, const CaseEffort& effort);

}  // namespace bouton::guessing
