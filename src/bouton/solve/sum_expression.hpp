// A sum such as clobber("xo|ox") + kayles(7) - 1/2, as a game. A summand that names one position
// keeps its own moves, and is searched. Any other is an expression of the calculator, and is
// valued.
#pragma once

#include "bouton/games/built_in.hpp"

namespace bouton {

/// It is read when it is opened.
BuiltIn game_of_sum(const std::string& expression);

}  // namespace bouton
