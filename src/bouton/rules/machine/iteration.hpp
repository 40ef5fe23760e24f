// Python's iterators over the built-in containers.
#pragma once

#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

/// Python's iter(). Faults if the value is not iterable.
Value iterator_of(Heap& heap, const Value& iterable);
/// Python's reversed().
Value reverse_iterator_of(Heap& heap, const Value& sequence);

bool is_iterable(const Value& value);

/// Calls `visit` on each item until it returns false. Returns whether it saw them all.
template <class Visit>
bool for_each_item(Machine& machine, const Value& iterable, Visit visit) {
    const Value iterator = iterator_of(machine.heap(), iterable);
    for (Value item; iterator.as<Iterator>().next(machine, item);) {
        machine.tick();
        if (!visit(item)) {
            return false;
        }
    }
    return true;
}

/// Appends the items. `items` may be the iterable's own.
void extend(Machine& machine, Values& items, const Value& iterable);

/// A new tuple, list, deque, set or frozenset of the items.
Value collect(Machine& machine, Type type, const Value& iterable);

}  // namespace bouton::rules
