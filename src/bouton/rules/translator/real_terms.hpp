// Translates what is done to floats. The host computes each result, with the machine's own code.
//
// Native code gives up on NaN, and on an int too large for a float to hold exactly.
#pragma once

#include <cstddef>

#include "bouton/rules/translator/flow.hpp"

namespace bouton::rules {

/// The bits of a float, a bool or an int as a float.
CWord real_word(Flow& flow, const Term& term);
/// Python's int() of a float.
Term truncated_term(Flow& flow, CWord real);

/// These take no choice.
Term real_operation(Flow& flow, Operator op, const Term& a, const Term& b);
CWord compare_reals(Flow& flow, Operator op, const Term& a, const Term& b);
/// `number` is from real_function_number().
Term real_function(Flow& flow, std::size_t number, const Term& argument);

}  // namespace bouton::rules
