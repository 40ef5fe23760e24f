// The types of operators, displays, subscripts and comprehensions. Those of calls are in calls.cpp.
#include "bouton/patterns/programs/term.hpp"

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/input.hpp"

namespace bouton::programs {

bool Term::is_row() const {
    return form == Form::display && std::ranges::count(kids, Form::starred, &Term::form) == 0;
}

std::size_t Term::arguments() const {
    return static_cast<std::size_t>(std::ranges::find(kids, Form::keyword, &Term::form) -
                                    kids.begin());
}

const Term* Term::keyword(std::string_view word) const {
    const auto found = std::ranges::find_if(
        kids, [&](const Term& kid) { return kid.form == Form::keyword && kid.name == word; });
    return found != kids.end() ? found->kids.data() : nullptr;
}

void refuse(const Term& term, std::string_view reason) {
    throw Unwritable(
        tr("{} cannot be written as a program: {}.", quote(python_text(term)), reason));
}

namespace terms {

namespace {

using Reach = std::optional<Integer>;

/// How far an operand matters beside one of this size, where the result matters up to `reach`.
Reach reach_of_operand(Operator op, bool is_left, const Integer& other, const Reach& reach) {
    if (op >= Operator::equal || (op == Operator::divide && !is_left)) {
        return other + 1;
    }
    if (!reach) {
        return std::nullopt;
    }
    if (op == Operator::add || op == Operator::subtract || (op == Operator::modulo && !is_left)) {
        return *reach + other;
    }
    if (op == Operator::divide) {
        return (*reach + 1) * other;
    }
    return op == Operator::multiply ? reach : std::nullopt;
}

/// The smaller operand stays exact, and the larger only as far as it matters.
void cap_operands(Term& term, const Reach& reach) {
    const std::size_t larger =
        term.kids[1].type.numbers.magnitude() > term.kids[0].type.numbers.magnitude() ? 1 : 0;
    const Extent& other = term.kids[1 - larger].type.numbers;
    if (const Reach own = reach_of_operand(term.op, larger == 0, other.magnitude(), reach);
        own && !other.is_endless()) {
        term.kids[larger] = up_to(std::move(term.kids[larger]), *own);
    }
}

bool is_power(const Term& term) {
    return term.form == Form::binary &&
           (term.op == Operator::power || term.op == Operator::shift_left);
}

Term arithmetic(Term term, const Reach& reach) {
    cap_operands(term, reach);
    const Extent& left = term.kids[0].type.numbers;
    if (const Integer base = term.op == Operator::power ? left.least : 2;
        reach && is_power(term) && base >= 2) {
        Integer enough;
        for (Integer size = 1; size < *reach; size = size * base) {
            enough += 1;
        }
        if (term.kids[1].type.numbers.most > enough) {
            term.kids[1] = call("min", {term.kids[1], number(enough)});
        }
    }
    term.type = Type::number(extent_of(term.op, left, term.kids[1].type.numbers));
    return term;
}

bool is_sequence(const Type& type) {
    return type.is_string() || (type.kind == Kind::list && !type.is_lazy() && !type.is_unordered);
}

Type joined_sequences(const Term& term) {
    const Type& left = term.kids[0].type;
    const Type& right = term.kids[1].type;
    const bool are_sets = left.is(Flavour::set) && right.is(Flavour::set) &&
                          (term.op == Operator::subtract || term.op >= Operator::bit_and) &&
                          are_comparable(left.item(), right.item());
    Type whole = join(left, right);
    whole.longest = left.longest + right.longest;
    if (const Type& repeated = left.is_number() ? right : left;
        term.op == Operator::multiply && left.is_number() != right.is_number() &&
        is_sequence(repeated)) {
        whole = repeated;
        whole.longest = repeated.longest * (left.is_number() ? left : right).numbers.magnitude();
    } else if (!are_sets && !(term.op == Operator::add && is_sequence(whole) && is_sequence(left) &&
                              is_sequence(right) &&
                              (left.flavour == right.flavour || left.is(Flavour::mixed) ||
                               right.is(Flavour::mixed)))) {
        refuse(term, tr("the operator does not suit such operands"));
    }
    whole.parts.clear();
    return whole.is_string() ? Type::text(whole.longest) : whole;
}

void require_storable(const Term& item) {
    if (item.type.is(Flavour::iterator) || item.type.kind == Kind::other) {
        refuse(item, tr("it cannot be an item of a list"));
    }
}

void require_indexable(const Term& term) {
    const Type& object = term.kids[0].type;
    if (object.is_unordered) {
        refuse(term, tr("it depends on the order of a set"));
    }
    const bool has_numbers =
        std::ranges::all_of(std::span(term.kids).subspan(1), &Type::is_number, &Term::type);
    if (!has_numbers || !is_sequence(object)) {
        refuse(term, tr("only a string, a tuple or a list can be indexed so, and only by numbers"));
    }
}

}  // namespace

Term up_to(Term term, const Integer& reach) {
    if (!term.type.is_number() || term.type.bits() <= 64 || !term.has(is_power)) {
        return term;
    }
    std::vector<Term>& kids = term.kids;
    if (term.form == Form::binary) {
        return arithmetic(std::move(term), reach);
    }
    if (term.form == Form::unary && term.op == Operator::negate) {
        return unary(term.op, up_to(kids[0], reach));
    }
    if (term.form == Form::conditional) {
        return conditional(kids[0], up_to(kids[1], reach), up_to(kids[2], reach));
    }
    if (term.is_call("abs") || ((term.is_call("min") || term.is_call("max")) && kids.size() == 2 &&
                                term.arguments() == 2)) {
        return call(term.name, mapped(kids, [&](const Term& kid) { return up_to(kid, reach); }));
    }
    return term;
}

Term number(const Integer& value) {
    return {.form = Form::number, .type = Type::number({value, value}), .number = value};
}

Term text(const std::string& letters) {
    const std::size_t length = from_utf8(letters).size();
    return {.form = Form::text,
            .type = length == 1 ? Type::letter() : Type::text(length),
            .name = letters};
}

Term variable(std::string name, Type type) {
    return {.form = Form::variable, .type = std::move(type), .name = std::move(name)};
}

Term keyword(std::string name, Term value) {
    return {.form = Form::keyword, .name = std::move(name), .kids = {std::move(value)}};
}

Term starred(Term operand) {
    Term term{.form = Form::starred, .type = operand.type, .kids = {std::move(operand)}};
    if (!term.type.is_iterable()) {
        refuse(term, tr("it has no items of one kind"));
    }
    return term;
}

Term display(Flavour flavour, std::vector<Term> items) {
    Term term{.form = Form::display, .type = {.flavour = flavour}, .kids = std::move(items)};
    Type whole = Type::row(flavour, {});
    for (const Term& kid : term.kids) {
        if (kid.form != Form::starred) {
            require_storable(kid);
        }
        const Type more = kid.form == Form::starred ? kid.type.as_list(flavour)
                                                    : Type::list(flavour, kid.type, 1);
        const Integer longest = whole.longest + more.longest;
        whole = join(whole, more);
        whole.longest = longest;
    }
    if (term.is_row()) {
        whole = Type::row(flavour, mapped(term.kids, &Term::type));
    }
    if (whole.kind == Kind::other ||
        (flavour == Flavour::set &&
         (whole.kind != Kind::list || !are_comparable(whole.item(), whole.item())))) {
        refuse(term, tr("its items are of different kinds"));
    }
    term.type = std::move(whole);
    return term;
}

Term unary(Operator op, Term operand) {
    const Extent own = operand.type.numbers;
    if (op == Operator::negate && operand.form == Form::number) {
        return number(-operand.number);
    }
    Term term{.form = Form::unary, .type = Type::truth(), .op = op, .kids = {std::move(operand)}};
    if (op == Operator::logical_not) {
        return term;
    }
    if (!term.kids[0].type.is_number()) {
        refuse(term, tr("the operator needs a number"));
    }
    const int less = op == Operator::invert ? 1 : 0;
    term.type.numbers = op == Operator::plus ? own : Extent{-own.most - less, -own.least - less};
    return term;
}

Term binary(Operator op, Term left, Term right) {
    const bool are_numbers = left.type.is_number() && right.type.is_number();
    Term term{.form = Form::binary, .op = op, .kids = {std::move(left), std::move(right)}};
    if (op == Operator::true_divide ||
        (op == Operator::power && term.kids[1].type.numbers.most < 0)) {
        refuse(term, tr("it gives a float"));
    }
    if (are_numbers) {
        return arithmetic(std::move(term), std::nullopt);
    }
    term.type = joined_sequences(term);
    return term;
}

Term comparison(Operator op, Term left, Term right) {
    const Type a = left.type;
    const Type b = right.type;
    Term term{.form = Form::comparison,
              .type = Type::truth(),
              .op = op,
              .kids = {std::move(left), std::move(right)}};
    if (op >= Operator::is) {
        refuse(term, tr("write == for 'is'"));
    }
    const bool are_sets = a.is(Flavour::set) && b.is(Flavour::set);
    const bool holds = op >= Operator::in
                           ? b.is_iterable() && (are_comparable(a, b.item()) ||
                                                 (b.kind == Kind::list && b.longest == 0))
                           : (are_sets ? are_comparable(a.item(), b.item()) : are_comparable(a, b));
    if (!holds) {
        refuse(term, tr("it compares things of different kinds, such as a list and a tuple"));
    }
    if (op < Operator::in && a.is_number()) {
        cap_operands(term, std::nullopt);
    }
    return term;
}

Term logical(Form form, Term left, Term right) {
    Type type = join(left.type, right.type);
    return {.form = form, .type = std::move(type), .kids = {std::move(left), std::move(right)}};
}

Term conditional(Term test, Term then, Term otherwise) {
    Type type = join(then.type, otherwise.type);
    return {.form = Form::conditional,
            .type = std::move(type),
            .kids = {std::move(test), std::move(then), std::move(otherwise)}};
}

Term index(Term object, Term place) {
    const Type whole = object.type;
    Term term{.form = Form::index, .kids = {std::move(object), std::move(place)}};
    const Integer& fixed = term.kids[1].number;
    const Integer parts = whole.parts.size();
    if (whole.kind == Kind::table) {
        term.type = whole.items[1];
    } else if (whole.kind == Kind::dict && term.kids[1].type.is_number()) {
        term.type = Type::number(whole.numbers);
    } else if (term.kids[1].form == Form::number && -parts <= fixed && fixed < parts) {
        term.type = whole.parts[static_cast<std::size_t>((fixed % parts).small())];
    } else {
        require_indexable(term);
        term.type = whole.item();
    }
    return term;
}

Term slice(Term object, Term lower, Term upper, Term step) {
    Term term{.form = Form::slice,
              .kids = {std::move(object), std::move(lower), std::move(upper), std::move(step)}};
    require_indexable(term);
    const Type& whole = term.kids[0].type;
    term.type = whole.is_string() ? Type::text(whole.longest) : whole.as_list(whole.flavour);
    return term;
}

Term loop(Term target, Term iterable) {
    return {.form = Form::loop, .kids = {std::move(target), std::move(iterable)}};
}

Term comprehension(Flavour flavour, std::vector<Term> clauses, Term element) {
    Type whole = Type::list(flavour, element.type, 1);
    for (const Term& clause : clauses) {
        if (clause.form == Form::loop) {
            whole.longest = whole.longest * clause.kids[1].type.longest;
            whole.is_unordered = whole.is_unordered || clause.kids[1].type.is_unordered;
        }
    }
    if (flavour != Flavour::iterator || element.type.kind != Kind::other) {
        require_storable(element);
    }
    if (flavour == Flavour::set && !are_comparable(element.type, element.type)) {
        refuse(element, tr("it cannot be an item of a set"));
    }
    clauses.push_back(std::move(element));
    return {.form = Form::comprehension, .type = std::move(whole), .kids = std::move(clauses)};
}

}  // namespace terms

}  // namespace bouton::programs
