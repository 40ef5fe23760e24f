// Frozen values: what a position may be. They are None, bools, integers, strings, and tuples and
// frozensets of frozen values.
#pragma once

#include <string>
#include <string_view>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

/// The value with tuples for its lists and frozensets for its sets. Faults if it cannot be a
/// position.
Value freeze(const Value& value);

/// Throws LimitError if a position may not have so many items, counted at every depth.
void require_position_size(std::size_t items);

/// Appends bytes that are the same for equal values of the same types, and for no others.
void append_frozen(std::string& bytes, const Value& value);
/// Removes from the front of `bytes` a value that append_frozen() wrote.
Value take_frozen(Heap& heap, std::string_view& bytes);

}  // namespace bouton::rules
