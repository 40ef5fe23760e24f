// A table as CSV, and as an OEIS b-file.
#pragma once

#include <string>

#include "bouton/text/domain_table.hpp"

namespace bouton {

/// A string is its own text, and anything else on an axis a Python literal. See text/csv.hpp.
std::string write_csv(const Table& table);

/// The one field against the one axis, with a win as 1 and a loss as 0. With `losing`, the losing
/// positions against their count. Throws InputError if the table is no such sequence.
std::string write_b_file(const Table& table, bool losing);

/// Whether an axis takes only whole numbers.
bool is_numeric(const Table& table, std::size_t axis);

}  // namespace bouton
