// The functions that a formula may call beside Python's builtins.
#pragma once

#include <string_view>

namespace bouton {

/// Their source, which CPython runs too. A program copies those that it needs, so each statement
/// at the top level defines one name.
std::string_view formula_library();

}  // namespace bouton
