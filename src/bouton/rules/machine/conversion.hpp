// Between the machine's values and text or literals.
#pragma once

#include <string>

#include "bouton/rules/machine/value.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::rules {

/// Python's repr(), in UTF-8.
std::string represent(const Value& value);
/// Python's str(), in UTF-8.
std::string display(const Value& value);

/// Faults on a set or a dict whose keys cannot be hashed.
Value value_of(Heap& heap, const Literal& literal);
/// Requires None, a bool, an int, a str, or a tuple or a frozenset of such.
Literal literal_of(const Value& position);

}  // namespace bouton::rules
