// Decides conditions on the digits of numbers, in base 2 or Zeckendorf's, by automata.
#pragma once

#include "bouton/logic/finding.hpp"

namespace bouton::logic {

/// Whether ask_automata() can express the condition.
bool suits_automata(Term condition);

/// Requires suits_automata(). The answer holds for integers of any size and sign.
Finding ask_automata(Term condition, Effort effort);

}  // namespace bouton::logic
