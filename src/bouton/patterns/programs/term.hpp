// A formula as a tree whose every node has a type. Both writers of programs read this.
//
// Invariant: a variable never hides another, so a term may be moved out of a loop that binds none
// of its names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/patterns/programs/type.hpp"

namespace bouton::programs {

using rules::Operator;

/// The comments list the kids.
enum class Form : std::uint8_t {
    none,           // a bound that a slice leaves out
    number,         // `number`; `name` if it is True or False
    text,           // `name` holds it
    variable,       // `name`
    code,           // `name` is an expression in the writer's own language
    display,        // the items of a tuple, list or set, which may be starred; also a target
    starred,        // operand
    unary,          // operand; `op`
    binary,         // left, right; `op`
    comparison,     // left, right; `op`
    both,           // left, right
    either,         // left, right
    conditional,    // test, then, otherwise
    index,          // object, index
    slice,          // object, lower, upper, step
    call,           // arguments, and then keywords; `name`, which for a method starts with a dot
    keyword,        // value; `name`
    lambda,         // target, body
    comprehension,  // loops, filters and bindings, and last the element
    loop,           // target, iterable
    filter,         // test
    binding,        // value; `name`
};

struct Term {
    Form form = Form::none;
    Type type;
    std::string name;
    Integer number;
    Operator op = Operator::add;
    /// Of a binding and its variable: it is computed when it is first used.
    bool is_delayed = false;
    std::vector<Term> kids;

    bool is_call(std::string_view function) const { return form == Form::call && name == function; }
    bool is_number(int value) const { return form == Form::number && number == value; }
    /// A display with no starred item.
    bool is_row() const;
    /// Of a call: how many kids are no keywords, and the value of a keyword or null.
    std::size_t arguments() const;
    const Term* keyword(std::string_view word) const;

    /// Whether it, or any term below it, passes the test.
    template <class Test>
    bool has(const Test& test) const {
        return test(*this) ||
               std::ranges::any_of(kids, [&](const Term& kid) { return kid.has(test); });
    }
};

/// Throws Unwritable. The reason is a sentence without its capital and its full stop.
[[noreturn]] void refuse(const Term& term, std::string_view reason);

/// As Python writes it.
std::string python_text(const Term& term);

/// These work the type out, and throw Unwritable where there is none.
namespace terms {

Term number(const Integer& value);
Term text(const std::string& letters);
Term variable(std::string name, Type type);
Term keyword(std::string name, Term value);
Term starred(Term operand);
Term display(Flavour flavour, std::vector<Term> items);
Term unary(Operator op, Term operand);
Term binary(Operator op, Term left, Term right);
Term comparison(Operator op, Term left, Term right);
Term logical(Form form, Term left, Term right);
Term conditional(Term test, Term then, Term otherwise);
Term index(Term object, Term place);
Term slice(Term object, Term lower, Term upper, Term step);
Term loop(Term target, Term iterable);
Term comprehension(Flavour flavour, std::vector<Term> clauses, Term element);
Term call(std::string name, std::vector<Term> arguments);

/// A power may be too long for any type, and yet be only compared with something short. This is the
/// term *up to a reach*: where its size is at least that, it may give any number of such a size and
/// of the same sign. That lets an exponent be capped.
Term up_to(Term term, const Integer& reach);

}  // namespace terms

}  // namespace bouton::programs
