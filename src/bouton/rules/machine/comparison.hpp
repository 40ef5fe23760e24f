// Python's truth, equality, order and hashing of values.
#pragma once

#include <compare>
#include <cstdint>

#include "bouton/rules/machine/value.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// Anything that looks inside values faults on ones nested deeper, such as a list within itself.
constexpr int deepest_value = 500;
int deeper(int depth);

bool is_true_object(const Value& value);
inline bool is_true(const Value& value) {
    return value.is_word() ? value.word() != 0 : is_true_object(value);
}

bool equal(const Value& a, const Value& b, int depth = 0);

/// For <, <=, > and >=.
bool is_ordered(Operator op, const Value& a, const Value& b, int depth = 0);

/// Whether values that are equal are also of the same types throughout, unlike 1 and True.
bool have_same_types(const Value& a, const Value& b);

/// Equal values have equal hashes. Faults on a list, a set or a dict.
std::uint64_t hash_of(const Value& value, int depth = 0);

/// A total order on the values that can be in a position, and a tie among most others.
std::strong_ordering order_of_elements(const Value& a, const Value& b);

/// The elements of a set. Numbers, strings and tuples of them come in rising order, as they do in
/// native code.
Value elements_in_order(const Value& set);

}  // namespace bouton::rules
