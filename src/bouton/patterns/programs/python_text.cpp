// Writes a term in Python, with no more brackets than it needs.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/term.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::programs {

namespace {

/// How tightly Python binds.
enum Rank : std::uint8_t {
    of_lambda,
    of_conditional,
    of_or,
    of_and,
    of_not,
    of_comparison,
    of_bit_or,
    of_bit_xor,
    of_bit_and,
    of_shift,
    of_sum,
    of_product,
    of_sign,
    of_power,
    of_atom
};

Rank rank_of(Operator op) {
    switch (op) {
        case Operator::add:
        case Operator::subtract: return of_sum;
        case Operator::power: return of_power;
        case Operator::shift_left:
        case Operator::shift_right: return of_shift;
        case Operator::bit_and: return of_bit_and;
        case Operator::bit_or: return of_bit_or;
        case Operator::bit_xor: return of_bit_xor;
        default: return of_product;
    }
}

Rank rank_of(const Term& term) {
    switch (term.form) {
        case Form::number: return term.number < 0 ? of_sign : of_atom;
        case Form::unary: return term.op == Operator::logical_not ? of_not : of_sign;
        case Form::binary: return rank_of(term.op);
        case Form::comparison: return of_comparison;
        case Form::both: return of_and;
        case Form::either: return of_or;
        case Form::conditional: return of_conditional;
        case Form::lambda: return of_lambda;
        default: return of_atom;
    }
}

std::string python_operand(const Term& term, int least) {
    return rank_of(term) < least ? "(" + python_text(term) + ")" : python_text(term);
}

std::string python_items(std::span<const Term> items, std::string_view separator = ", ") {
    return joined(mapped(items, python_text), separator);
}

std::string enclosed(Flavour flavour, const std::string& text) {
    if (flavour == Flavour::list) {
        return "[" + text + "]";
    }
    return flavour == Flavour::set ? "{" + text + "}" : "(" + text + ")";
}

std::string python_call(const Term& term) {
    const std::span<const Term> kids = term.kids;
    if (term.name.starts_with('.')) {
        return fmt::format(
            "{}{}({})", python_operand(kids[0], of_atom + (kids[0].form == Form::number ? 1 : 0)),
            term.name, python_items(kids.subspan(1)));
    }
    const bool has_brackets = kids.size() == 1 && kids[0].form == Form::comprehension &&
                              kids[0].type.is(Flavour::iterator);
    return term.name + (has_brackets ? python_text(kids[0]) : "(" + python_items(kids) + ")");
}

}  // namespace

std::string python_text(const Term& term) {
    const std::span<const Term> kids = term.kids;
    const int rank = rank_of(term);
    const auto infix = [&](std::string_view symbol, int left, int right) {
        return fmt::format("{} {} {}", python_operand(kids[0], left), symbol,
                           python_operand(kids[1], right));
    };
    switch (term.form) {
        case Form::none: return "";
        case Form::number: return term.name.empty() ? term.number.to_string() : term.name;
        case Form::text: return to_string(Literal::of_text(term.name));
        case Form::code:
        case Form::variable: return term.name + (term.is_delayed ? "()" : "");
        case Form::display:
            if (kids.empty() && term.type.flavour == Flavour::set) {
                return "set()";
            }
            return enclosed(
                term.type.flavour,
                python_items(kids) +
                    (kids.size() == 1 && term.type.flavour == Flavour::tuple ? "," : ""));
        case Form::starred: return "*" + python_operand(kids[0], of_bit_or);
        case Form::unary:
            return fmt::format("{}{}", rank == of_not ? "not " : spelling(term.op),
                               python_operand(kids[0], rank));
        case Form::binary:
            return rank == of_power ? infix("**", of_atom, of_sign)
                                    : infix(spelling(term.op), rank, rank + 1);
        case Form::comparison: return infix(spelling(term.op), rank + 1, rank + 1);
        case Form::both: return infix("and", rank, rank);
        case Form::either: return infix("or", rank, rank);
        case Form::conditional:
            return fmt::format("{} if {} else {}", python_operand(kids[1], of_or),
                               python_operand(kids[0], of_or), python_text(kids[2]));
        case Form::index:
            return fmt::format("{}[{}]", python_operand(kids[0], of_atom), python_text(kids[1]));
        case Form::slice:
            return fmt::format(
                "{}[{}]", python_operand(kids[0], of_atom),
                python_items(kids.subspan(1, kids[3].form == Form::none ? 2 : 3), ":"));
        case Form::call: return python_call(term);
        case Form::keyword: return term.name + "=" + python_text(kids[0]);
        case Form::lambda:
            return fmt::format("lambda {}: {}", python_text(kids[0]), python_text(kids[1]));
        case Form::comprehension:
            return enclosed(term.type.flavour, python_text(kids.back()) + " " +
                                                   python_items(kids.first(kids.size() - 1), " "));
        case Form::loop:
            return fmt::format(
                "for {} in {}",
                kids[0].kids.size() > 1 ? python_items(kids[0].kids) : python_text(kids[0]),
                python_operand(kids[1], of_or));
        case Form::filter: return "if " + python_operand(kids[0], of_or);
        case Form::binding: break;
    }
    return fmt::format("for {} in [once(lambda: {})]", term.name, python_text(kids[0]));
}

}  // namespace bouton::programs
