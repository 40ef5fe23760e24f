// The ways to find a formula. Each proposes some that fit its rows, and the guesser tests them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bouton/patterns/guess/data.hpp"
#include "bouton/patterns/guess/grammar/crew.hpp"
#include "bouton/patterns/guess/grammar/phrase.hpp"

namespace bouton::guessing {

struct Proposal {
    Phrase phrase;
    /// Conditions that tell its kinds of cases apart, as far as they are known.
    std::vector<std::string> branches;
};

/// An answer that holds wherever a condition does.
struct PartialFormula {
    std::string condition;
    std::string answer;
};

struct Proposals {
    std::vector<Proposal> formulas;  ///< The cheapest first.
    std::vector<PartialFormula> parts;
    /// If none fits, the one that came nearest. The rows that it gets wrong are the telling ones.
    std::optional<Phrase> nearest;
};

using Phrases = std::vector<Phrase>;

constexpr int most_thoroughness = 2;

/// Searches the grammar for a formula that costs at most `limit`. Requires at most bank_rows rows,
/// in no order, and a thoroughness from 0.
Proposals fit_by_enumeration(const Data& data, int thoroughness, int limit, Crew& crew);

/// Finds a formula for all of a smaller table.
using Subguess = std::function<std::optional<Phrase>(const Evidence&)>;

/// The sum, xor or parity of an unknown function over a loop. It solves for the function's values,
/// and guesses a formula for those.
Phrases fit_hole(const Data& data, int thoroughness, Crew& crew, const Subguess& subguess);

/// The players take the items of a loop in turn, in the order of a key, and each gains a linear
/// function of the item.
Phrases fit_greedy(const Data& data, int thoroughness, Crew& crew);

/// Some short lists of features, each of which settles the answer on these rows.
std::vector<Phrases> find_summaries(const Data& data, Crew& crew);

/// In one number: periodic or arithmetic-periodic, with a few early exceptions.
Phrases fit_period(const Data& data);

/// In two or three numbers: a table of their remainders.
Phrases fit_remainders(const Data& data);

/// In one number: a condition that holds on intervals whose ends grow geometrically.
Phrases fit_scaling(const Data& data);

}  // namespace bouton::guessing
