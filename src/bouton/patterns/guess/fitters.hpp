// The ways to find a formula. Each proposes some that fit its rows, and the guesser tests them.
#pragma once

#include <string>
#include <vector>

#include "bouton/patterns/guess/data.hpp"

namespace bouton::guessing {

using Proposals = std::vector<std::string>;

constexpr int most_thoroughness = 2;

/// Searches the grammar. Requires bank_rows rows, and a thoroughness from 0.
Proposals fit_by_enumeration(const Data& data, int thoroughness, FormulaRunner& runner,
                             Budget& budget);

/// In one number: periodic or arithmetic-periodic, with a few early exceptions.
Proposals fit_period(const Data& data);

/// In two or three numbers: a table of their remainders.
Proposals fit_remainders(const Data& data);

/// In one number: a condition that holds on intervals whose ends grow geometrically.
Proposals fit_scaling(const Data& data);

/// In one or two tuples: players take entries in turn, in the order of a key.
Proposals fit_greedy(const Data& data);

}  // namespace bouton::guessing
