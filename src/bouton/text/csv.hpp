// Rows of CSV that mean the same to a script and to a spreadsheet.
//
// A cell that a spreadsheet would run, or turn into a date or another number, gets a ' before it.
// So does one that starts with a ', so taking one off always gives the cell back. A whole number
// that it would round gets a tab after it instead, which readers of numbers skip.
#pragma once

#include <span>
#include <string>

namespace bouton {

/// Requires at least one cell.
void append_csv_row(std::string& text, std::span<const std::string> cells);

}  // namespace bouton
