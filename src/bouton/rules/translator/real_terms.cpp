#include "bouton/rules/translator/real_terms.hpp"

#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

CWord real_word(Flow& flow, const Term& term) {
    if (term.is(Form::real)) {
        return term.word();
    }
    const CWord number = number_of(flow, term);
    flow.give_up_if(fmt::format("(U){} + (1ULL << 53) > 1ULL << 54", number),
                    "a float and an integer past 53 bits");
    return flow.let("bits({})", number);
}

Term truncated_term(Flow& flow, CWord real) {
    flow.give_up_if(fmt::format("!(real({0}) > -9e18 && real({0}) < 9e18)", real),
                    "an integer past 64 bits");
    return Term::of(Form::integer, flow.let("(I)real({})", real));
}

Term real_operation(Flow& flow, Operator op, const Term& a, const Term& b) {
    const CWord left = real_word(flow, a);
    const CWord right = real_word(flow, b);
    const CWord result =
        flow.let("ASK(real_operation, {}, {}, {}, 0)", static_cast<int>(op), left, right);
    flow.give_up_if(fmt::format("real({0}) != real({0})", result), "a float that is no number");
    return Term::of(Form::real, result);
}

CWord compare_reals(Flow& flow, Operator op, const Term& a, const Term& b) {
    if (a.is(Form::real) != b.is(Form::real)) {
        // Rounding the int can make the two equal, but cannot turn their order round.
        const CWord left = a.is(Form::real) ? a.word() : flow.let("bits({})", number_of(flow, a));
        const CWord right = b.is(Form::real) ? b.word() : flow.let("bits({})", number_of(flow, b));
        flow.give_up_if(
            fmt::format("real({0}) == real({1}) && (real({0}) > 9e15 || real({0}) < -9e15)", left,
                        right),
            "a float and an integer past 53 bits");
        return flow.let("real({}) {} real({})", left, spelling(op), right);
    }
    const CWord left = real_word(flow, a);
    return flow.let("real({}) {} real({})", left, spelling(op), real_word(flow, b));
}

Term real_function(Flow& flow, std::size_t number, const Term& argument) {
    const CWord result =
        flow.let("ASK(real_function, {}, {}, 0, 0)", number, real_word(flow, argument));
    flow.give_up_if(fmt::format("real({0}) - real({0}) != 0", result),
                    "a float that is not finite");
    return Term::of(Form::real, result);
}

}  // namespace bouton::rules
