#include "bouton/logic/decision.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/logic/automata.hpp"
#include "bouton/logic/smt.hpp"

namespace bouton::logic {

bool needs_digits(Term condition) {
    return has_part(condition, [](Term part) {
        return part->op >= Op::bit_and && !part.is_condition() && !part.is(Op::gcd) &&
               !has_few_bits(part);
    });
}

bool is_linear(Term condition) {
    return !has_part(condition, [](Term part) {
        return part.is(Op::product) ||
               ((part.is(Op::quotient) || part.is(Op::remainder)) && !part.kid(1).is_constant());
    });
}

Finding decide(Term condition, Effort effort) {
    if (condition.is_constant()) {
        return {.kind = condition.is_true() ? Finding::Kind::possible : Finding::Kind::impossible};
    }
    if (has_part(condition, [](Term part) { return part.is(Op::entry); })) {
        return {.obstacle = tr("it speaks of a list of any length")};
    }
    const bool digits_first = needs_digits(condition) && suits_automata(condition);
    Finding first = digits_first ? ask_automata(condition, effort) : ask_smt(condition, effort);
    if (first.kind != Finding::Kind::unknown || (!digits_first && !suits_automata(condition))) {
        return first;
    }
    Finding second = digits_first ? ask_smt(condition, effort) : ask_automata(condition, effort);
    return second.kind != Finding::Kind::unknown ? second : first;
}

}  // namespace bouton::logic
