// Translates what is done to single words: checked arithmetic, truth, and the narrowing of choices.
#pragma once

#include <cstddef>

#include "bouton/rules/translator/flow.hpp"

namespace bouton::rules {

inline Term integer_term(std::int64_t value) {
    return Term::of(Form::integer, CWord{.value = value});
}
inline Term boolean_term(bool truth) {
    return Term::of(Form::boolean, CWord{.value = truth ? 1 : 0});
}

/// A choice as the one alternative that an operation could take. It gives up on the others.
Term narrow(Flow& flow, const Term& term);
/// narrow() for what is to be stored, and the same for the items of a record. It keeps None.
Term narrow_deeply(Flow& flow, const Term& term);
/// A variable's term, less the chance that it has no value yet.
Term require_bound(Flow& flow, const Term& term);
/// The word of a bool or an int.
CWord any_number_of(Flow& flow, const Term& term);
/// The same, but even wide code gives up unless it has at most 64 bits.
CWord number_of(Flow& flow, const Term& term);

/// 0 or 1.
CWord truth_of(Flow& flow, const Term& term);
CWord negation_of(Flow& flow, CWord truth);
/// For the operators from == to >=.
CWord compare_words(Flow& flow, Operator op, CWord a, CWord b);
/// The one that is `less`, or the one that is `greater`.
CWord extreme_word(Flow& flow, Operator op, CWord a, CWord b);
CWord calculate(Flow& flow, Operator op, CWord a, CWord b);
Term unary_term(Flow& flow, Operator op, const Term& operand);

// Translates what is done to floats. The host computes each result, with the machine's own code.
//
// Native code gives up on NaN, and on an int too large for a float to hold exactly.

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
