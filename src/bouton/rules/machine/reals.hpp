// Floats, with CPython's meaning. Native code calls these same functions.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "bouton/rules/machine/builtins.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// Python's float() of a number or a float. Faults on anything else.
double real_of(const Value& value);
/// Python's int() of a float.
Integer truncated(double real);
/// Exact, for any two that is_number_or_real().
std::partial_ordering order_of_numbers(const Value& a, const Value& b);

/// For + - * // / % and **. It is NaN where CPython would raise.
double real_result(Operator op, double a, double b);
/// `a op b`, where one is a float, or op makes a float of two ints.
Value real_arithmetic(Operator op, const Value& a, const Value& b);

/// Python's repr().
std::string represent_real(double real);

/// The functions of `math` from one float to another, and then float() and some helpers.
std::span<const Builtin> real_builtins();
/// Whether the builtin is one of those functions of `math`, and its number if so.
std::optional<std::size_t> real_function_number(const Builtin& builtin);
/// It is not finite where CPython would raise.
double real_function_result(std::size_t number, double argument);

}  // namespace bouton::rules
