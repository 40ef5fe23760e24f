// Translates what is done to single words: checked arithmetic, truth, and the narrowing of choices.
#pragma once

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
/// narrow(), and the same for the items of a record.
Term narrow_deeply(Flow& flow, const Term& term);
/// A variable's term, less the chance that it has no value yet.
Term require_bound(Flow& flow, const Term& term);
/// The word of a bool or an int.
CWord number_of(Flow& flow, const Term& term);

/// 0 or 1.
CWord truth_of(Flow& flow, const Term& term);
CWord negation_of(Flow& flow, CWord truth);
/// For the operators from == to >=.
CWord compare_words(Flow& flow, Operator op, CWord a, CWord b);
CWord calculate(Flow& flow, Operator op, CWord a, CWord b);
Term unary_term(Flow& flow, Operator op, const Term& operand);

}  // namespace bouton::rules
