// list.sort(), which is stable and asks only whether one item is less than another.
#pragma once

#include "bouton/rules/machine/builtins.hpp"

namespace bouton::rules {

/// Sorts a list in place, as list.sort(key=, reverse=) does.
void sort_list(Machine& machine, const Value& list, const Arguments& arguments);

}  // namespace bouton::rules
