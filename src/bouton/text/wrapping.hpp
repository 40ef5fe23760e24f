// Breaks text into lines for a terminal: at a space, or between two Chinese characters.
#pragma once

#include <string>
#include <string_view>

namespace bouton {

/// Each line starts with the indent, and ends with a line break. With `has_formulas`, what stands
/// between backticks is never broken, and the lines of an item of a list hang.
std::string wrapped(std::string_view text, std::string_view indent = "", bool has_formulas = false);

}  // namespace bouton
