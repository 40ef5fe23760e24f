// Finds the simplest formula that agrees with all of some observations.
//
// The fitters see only a part of them. A proposal that fails on the rest is dropped, and a few of
// its counterexamples join that part for the next try.
#pragma once

#include <optional>
#include <string>

#include "bouton/patterns/guess/data.hpp"

namespace bouton::guessing {

struct Evidence {
    /// The names and the kind of answer. Its rows are left empty.
    Data form;
    /// In order of size. The first `asked` are in the domain, and the rest are larger.
    std::vector<Observation> observations;
    std::size_t asked = 0;
};

class Guesser {
public:
    Guesser(const Evidence& evidence, FormulaRunner& runner, Budget& budget);

    /// Searches for a formula. Call it with each thoroughness in turn, from 0.
    std::optional<std::string> guess(int thoroughness);

    /// Whether a formula agrees with every observation, and is much shorter than they are.
    bool accepts(const std::string& text);

    /// A formula that fits the whole domain and fails beyond it, with the index of where it does.
    const std::optional<std::pair<std::string, std::size_t>>& near_miss() const {
        return near_miss_;
    }

private:
    std::optional<std::string> first_accepted(const std::vector<std::string>& proposals);
    Data with_rows(std::vector<const Observation*> rows) const;
    Data sample() const;

    const Evidence& evidence_;
    FormulaRunner& runner_;
    Budget& budget_;
    std::vector<const Observation*> counterexamples_;
    std::optional<std::pair<std::string, std::size_t>> near_miss_;
};

}  // namespace bouton::guessing
