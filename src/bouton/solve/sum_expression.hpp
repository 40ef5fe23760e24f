// A sum such as clobber("xo|ox") + kayles(7) - 1/2, as a game. A summand that names one position
// keeps its own moves, and is searched. Any other is an expression of the calculator, and is
// valued.
#pragma once

#include "bouton/game/game_spec.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton {

/// Hands over the summands from left to right. `add_position` returns false if there is no such
/// game. Throws InputError, with the place in the sum, also for one that the two callbacks throw.
void read_sum(std::string expression, bool misere, Forms& forms,
              const std::function<bool(const calculator::Call&, bool is_negated)>& add_position,
              const std::function<void(Form)>& add_value);

/// The expression is not read until the game is opened.
BuiltIn game_of_sum(const GameSpec& sum);

}  // namespace bouton
