// Finds the simplest formula that agrees with all of some observations.
//
// The fitters see only a part of them. A proposal that fails on the rest is dropped, and a few of
// its counterexamples join that part for the next try.
#pragma once

#include <optional>
#include <string>

#include "bouton/patterns/guess/fitters/fitters.hpp"

namespace bouton::guessing {

constexpr int any_cost = 1000;

/// What all the guessers of one request share.
struct Workshop {
    FormulaRunner& runner;
    Crew crew;
    /// How many more searches of the grammar may be of the greatest thoroughness. Each takes
    /// seconds.
    int deep_searches = 4;
};

class Guesser {
public:
    /// The evidence may grow between calls.
    Guesser(const Evidence& evidence, Workshop& workshop);

    /// Searches for a formula that costs at most `limit`. Call it with each thoroughness in turn,
    /// from 0.
    std::optional<Proposal> guess(int thoroughness, int limit = any_cost);

    /// Whether a formula agrees with every observation, and is much shorter than they are.
    bool accepts(const Phrase& phrase);

    /// A formula that fits the whole domain and fails beyond it, with the index of where it does.
    const std::optional<std::pair<std::string, std::size_t>>& near_miss() const {
        return near_miss_;
    }
    /// What the searches took to hold on a part of the rows that they saw.
    const std::vector<PartialFormula>& parts() const { return parts_; }
    /// Features that settle every answer between them, if any were found.
    const Phrases& summary() const { return summary_; }

private:
    std::optional<Proposal> search_grammar(int thoroughness, int limit);
    /// The index of the first row that it fails on. It notes up to `most` counterexamples.
    std::optional<std::size_t> refute(const std::string& text, std::size_t most);
    Phrases fit_families(int thoroughness);
    std::optional<Phrase> fit_remainder();
    std::optional<Phrase> fit_summary(const Phrases& features);
    std::optional<Phrase> subguess(const Evidence& table);
    /// The small ones among these observations.
    Data with_rows(const std::vector<std::size_t>& indices) const;
    Data first_rows(std::size_t count) const;
    Data sample(std::size_t count) const;

    const Evidence& evidence_;
    Workshop& workshop_;
    Data form_;
    bool is_inner_ = false;  // it makes a smaller guess for another
    std::vector<std::size_t> counterexamples_;
    std::optional<std::pair<std::string, std::size_t>> near_miss_;
    std::vector<PartialFormula> parts_;
    Phrases summary_;
};

}  // namespace bouton::guessing
