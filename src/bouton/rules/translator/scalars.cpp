#include "bouton/rules/translator/scalars.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/operators.hpp"
#include "bouton/rules/translator/rows.hpp"

namespace bouton::rules {

namespace {

CWord checked(Flow& flow, std::string_view function, CWord a, CWord b) {
    const CWord result = flow.variable();
    flow.give_up_if(fmt::format("{}({}, {}, &{})", function, a, b, result), flow.too_large());
    return result;
}

/// For an operation that cannot fault, so that it may be dropped.
CWord unless_overflowing(Flow& flow, std::string_view operation, CWord a, CWord b) {
    const CWord result = checked(flow, fmt::format("__builtin_{}_overflow", operation), a, b);
    flow.note_filling(result);
    return result;
}

CWord shifted(Flow& flow, Operator op, CWord a, CWord b) {
    const int top = flow.is_wide() ? 127 : 63;
    const bool is_plain = flow.known.interval(b).is_within(0, top - 1);
    if (op == Operator::shift_right) {
        if (is_plain) {
            return flow.let("(V){} >> {}", a, b);
        }
        flow.give_up_if(fmt::format("{} < 0", b), tr_later("a negative shift"));
        return flow.let("(V){0} >> ({1} > {2} ? {2} : {1} & {2})", a, b, top);
    }
    if (!is_plain) {
        flow.give_up_if(fmt::format("(U){} >= {}", b, top), flow.too_large());
    }
    if (!flow.is_wide()) {
        return calculate(flow, Operator::multiply, a,
                         b.varies || !is_plain ? flow.let("1LL << ({} & 63)", b)
                                               : CWord{.value = std::int64_t{1} << b.value});
    }
    const CWord result = flow.let("(V)((U){} << ({} & 127))", a, b);
    flow.give_up_if(fmt::format("{} >> ({} & 127) != {}", result, b, a), flow.too_large());
    flow.note_filling(result);
    return result;
}

CWord divided(Flow& flow, Operator op, CWord a, CWord b) {
    const bool is_quotient = op == Operator::divide;
    if (b.is(0)) {
        flow.fail();
    }
    if (b.varies || b.is(-1)) {
        flow.give_up_if(fmt::format("{1} == 0 || ({1} == -1 && {0} == LEAST)", a, b),
                        tr_later("a division by 0, or an integer past 64 bits"));
    }
    return flow.let("{}({}, {})", is_quotient ? "quotient" : "rest", a, b);
}

/// Whether their intervals hold. In wide code a variable may lie outside the widest one.
bool are_words(Flow& flow, CWord a, CWord b) {
    return !flow.is_wide() ||
           (flow.known.interval(a).is_bounded() && flow.known.interval(b).is_bounded());
}

/// `a op b` in C, for operands whose intervals show that it cannot fault or overflow.
std::string unchecked(Flow& flow, Operator op, CWord a, CWord b) {
    if (op != Operator::divide && op != Operator::modulo) {
        return fmt::format("{} {} {}", a, spelling(op), b);
    }
    const bool is_quotient = op == Operator::divide;
    if (flow.known.interval(a).least >= 0) {
        return fmt::format("(I)((unsigned long){} {} (unsigned long){})", a,
                           is_quotient ? '/' : '%', b);
    }
    if (!b.varies && std::has_single_bit(static_cast<std::uint64_t>(b.value))) {
        return is_quotient ? fmt::format("{} >> {}", a,
                                         std::countr_zero(static_cast<std::uint64_t>(b.value)))
                           : fmt::format("{} & {}", a, b.value - 1);
    }
    return fmt::format("{}({}, {})", is_quotient ? "quotient" : "rest", a, b);
}

}  // namespace

Term narrow(Flow& flow, const Term& term) {
    if (!term.is(Form::choice)) {
        return term;
    }
    const auto is_plain = [](const Shape& shape) {
        return shape.form > Form::real && !shape.is(Form::end);
    };
    const auto& all = term.shape.items;
    auto found = std::ranges::find_if(all, is_plain);
    if (found == all.end() && term.shape.may_be_real()) {
        found = std::ranges::find(all, Form::real, &Shape::form);
    }
    // One function or generator may stand for two of its kind, made in two rounds of a loop.
    if (found == all.end() || std::ranges::count_if(all, is_plain) > 1 ||
        found->form >= Form::function) {
        flow.refuse(tr_later("a value whose type depends on the path taken"));
    }
    flow.give_up_if(fmt::format("{} != {}", term.word(), found - all.begin()),
                    tr_later("None or a float where it cannot be stored"));
    return term.part(static_cast<std::size_t>(found - all.begin()));
}

Term narrow_deeply(Flow& flow, const Term& term) {
    Term whole = term.shape.is_storable() ? term : narrow(flow, term);
    if (!whole.is(Form::record)) {
        return whole;
    }
    std::vector<Term> items = whole.parts();
    std::ranges::transform(items, items.begin(),
                           [&](const Term& item) { return narrow_deeply(flow, item); });
    return Term::of(Form::record, items);
}

Term require_bound(Flow& flow, const Term& term) {
    if (term.is(Form::unbound)) {
        flow.fail();
    }
    if (!term.is(Form::choice) ||
        std::ranges::count(term.shape.items, Form::unbound, &Shape::form) == 0) {
        return term;
    }
    return flow.dispatch(term, [&](const Term& one) {
        if (one.shape.form >= Form::function) {
            flow.refuse(tr_later("a function or a generator that only some paths define"));
        }
        return require_bound(flow, one);
    });
}

CWord any_number_of(Flow& flow, const Term& term) {
    const Term number = narrow(flow, term);
    if (!number.shape.is_number()) {
        flow.fail();
    }
    return number.word();
}

CWord number_of(Flow& flow, const Term& term) {
    const CWord word = any_number_of(flow, term);
    if (!are_words(flow, word, {})) {
        flow.give_up_if(fmt::format("{0} != (I){0}", word), past_a_word);
    }
    return word;
}

CWord truth_of(Flow& flow, const Term& term) {
    switch (term.shape.form) {
        case Form::choice:
            return flow.dispatch_word(term, [&](const Term& one) { return truth_of(flow, one); });
        case Form::none: return {};
        case Form::real: return flow.let("real({}) != 0", term.word());
        case Form::boolean: return term.word();
        case Form::integer:
        case Form::number: return compare_words(flow, Operator::unequal, term.word(), {});
        case Form::record: return boolean_term(!term.shape.items.empty()).word();
        case Form::range:
            return flow.let("{2} > 0 ? {0} < {1} : {0} > {1}", term.words[0], term.words[1],
                            term.words[2]);
        case Form::dict:
            flow.note_look(term);
            return flow.shapes.item_of(term.shape.items[0]).is(Form::never)
                       ? CWord()
                       : flow.let("N({}) != 0", term.word());
        case Form::generator: flow.refuse(tr_later("the truth of a generator or a view"));
        default: break;
    }
    return term.shape.is_boxed()
               ? compare_words(flow, Operator::unequal, Rows(flow).length(term), {})
               : CWord{.value = 1};
}

CWord negation_of(Flow& flow, CWord truth) {
    return compare_words(flow, Operator::equal, truth, {});
}

CWord compare_words(Flow& flow, Operator op, CWord a, CWord b) {
    const Interval x = flow.known.interval(a);
    const Interval y = flow.known.interval(b);
    const bool holds = word_comparison(op, x.least, y.most);
    const bool is_settled = x.most < y.least || y.most < x.least ||
                            (op >= Operator::less && holds == word_comparison(op, x.most, y.least));
    if ((!a.varies && !b.varies) || (is_settled && are_words(flow, a, b))) {
        return boolean_term(holds).word();
    }
    const CWord truth = flow.let("{} {} {}", a, spelling(op), b);
    flow.known.intervals[truth] = {.least = 0, .most = 1};
    return truth;
}

CWord extreme_word(Flow& flow, Operator op, CWord a, CWord b) {
    if (a.varies || b.varies) {
        return flow.let("{0} {2} {1} ? {0} : {1}", a, b, spelling(op));
    }
    return word_comparison(op, a.value, b.value) ? a : b;
}

CWord calculate(Flow& flow, Operator op, CWord a, CWord b) {
    if (std::int64_t folded = 0;
        !a.varies && !b.varies && word_arithmetic(op, a.value, b.value, folded)) {
        return {.value = folded};
    }
    const bool keeps_with_zero = op == Operator::add || op == Operator::bit_or;
    if ((b.is(0) && (keeps_with_zero || op == Operator::subtract)) ||
        (b.is(1) && op == Operator::multiply)) {
        return a;
    }
    if ((a.is(0) && keeps_with_zero) || (a.is(1) && op == Operator::multiply)) {
        return b;
    }
    Knowledge& known = flow.known;
    if (const auto interval = are_words(flow, a, b)
                                  ? interval_of(op, known.interval(a), known.interval(b))
                                  : std::nullopt) {
        const bool is_cell = !known.gatherings.empty() && a.varies != b.varies &&
                             known.is_steady(a) && known.is_steady(b);
        const std::string text = unchecked(flow, op, a, b);
        const CWord result = is_cell ? flow.steady(text) : flow.let("{}", text);
        known.intervals[result] = *interval;
        if (is_cell) {
            known.cells.insert(result);
        }
        return result;
    }
    switch (op) {
        case Operator::add: return unless_overflowing(flow, "add", a, b);
        case Operator::subtract: return unless_overflowing(flow, "sub", a, b);
        case Operator::multiply: return unless_overflowing(flow, "mul", a, b);
        case Operator::power: return checked(flow, "power", a, b);
        case Operator::divide:
        case Operator::modulo:
            return !b.varies && b.value > 0 ? flow.let("{}", unchecked(flow, op, a, b))
                                            : divided(flow, op, a, b);
        case Operator::shift_left:
        case Operator::shift_right: return shifted(flow, op, a, b);
        default: return flow.let("{}", unchecked(flow, op, a, b));
    }
}

Term unary_term(Flow& flow, Operator op, const Term& operand) {
    if (op == Operator::logical_not) {
        return Term::of(Form::boolean, negation_of(flow, truth_of(flow, operand)));
    }
    return flow.dispatch(operand, [&](const Term& one) {
        if (one.is(Form::end) && op == Operator::negate) {
            return Term::of(Form::end, calculate(flow, Operator::subtract, {}, one.word()));
        }
        if (one.is(Form::real) && op != Operator::invert) {
            return op == Operator::plus
                       ? one
                       : Term::of(Form::real, flow.let("bits(-real({}))", one.word()));
        }
        const CWord word = any_number_of(flow, one);
        if (op == Operator::invert) {
            return Term::of(Form::integer, calculate(flow, Operator::bit_xor, word, {.value = -1}));
        }
        return Term::of(Form::integer, op == Operator::plus
                                           ? word
                                           : calculate(flow, Operator::subtract, {}, word));
    });
}

CWord real_word(Flow& flow, const Term& term) {
    if (term.is(Form::real)) {
        return term.word();
    }
    const CWord number = number_of(flow, term);
    flow.give_up_if(fmt::format("(U){} + (1ULL << 53) > 1ULL << 54", number),
                    tr_later("a float and an integer past 53 bits"));
    return flow.let("bits((I){})", number);
}

Term truncated_term(Flow& flow, CWord real) {
    flow.give_up_if(fmt::format("!(real({0}) > -9e18 && real({0}) < 9e18)", real),
                    tr_later("an integer past 64 bits"));
    return Term::of(Form::integer, flow.let("(I)real({})", real));
}

Term real_operation(Flow& flow, Operator op, const Term& a, const Term& b) {
    const CWord left = real_word(flow, a);
    const CWord right = real_word(flow, b);
    const CWord result =
        flow.let("ASK(real_operation, {}, {}, {}, 0)", static_cast<int>(op), left, right);
    flow.give_up_if(fmt::format("real({0}) != real({0})", result),
                    tr_later("a float that is no number"));
    return Term::of(Form::real, result);
}

CWord compare_reals(Flow& flow, Operator op, const Term& a, const Term& b) {
    if (a.is(Form::real) != b.is(Form::real)) {
        // Rounding the int can make the two equal, but cannot turn their order round.
        const CWord left =
            a.is(Form::real) ? a.word() : flow.let("bits((I){})", number_of(flow, a));
        const CWord right =
            b.is(Form::real) ? b.word() : flow.let("bits((I){})", number_of(flow, b));
        flow.give_up_if(
            fmt::format("real({0}) == real({1}) && (real({0}) > 9e15 || real({0}) < -9e15)", left,
                        right),
            tr_later("a float and an integer past 53 bits"));
        return flow.let("real({}) {} real({})", left, spelling(op), right);
    }
    const CWord left = real_word(flow, a);
    return flow.let("real({}) {} real({})", left, spelling(op), real_word(flow, b));
}

Term real_function(Flow& flow, std::size_t number, const Term& argument) {
    const CWord result =
        flow.let("ASK(real_function, {}, {}, 0, 0)", number, real_word(flow, argument));
    flow.give_up_if(fmt::format("real({0}) - real({0}) != 0", result),
                    tr_later("a float that is not finite"));
    return Term::of(Form::real, result);
}

}  // namespace bouton::rules
