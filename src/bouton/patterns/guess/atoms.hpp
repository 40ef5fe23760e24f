// The leaves of the grammar: the numbers themselves, and features of tuples and strings.
#pragma once

#include <vector>

#include "bouton/patterns/guess/bank.hpp"
#include "bouton/patterns/guess/data.hpp"

namespace bouton::guessing {

/// Requires bank_rows rows. `depth` is the highest cost of a function that is applied to each
/// entry.
std::vector<Atom> atoms_of(const Data& data, int depth, FormulaRunner& runner, Budget& budget);

}  // namespace bouton::guessing
