// What a rule file can ask about types: type(), isinstance() and attributes; the classes that
// namedtuple() makes; and deepcopy(), which has to know them all.
#pragma once

#include <span>
#include <string_view>

#include "bouton/rules/machine/builtins.hpp"
#include "bouton/rules/machine/objects.hpp"

namespace bouton::rules {

/// Null unless it is a named tuple.
inline const Value* tuple_class_of(const Value& value) {
    return value.is(Type::tuple) ? value.as<Sequence>().tuple_class() : nullptr;
}

/// Calls a class that namedtuple() made.
Value make_named_tuple(Heap& heap, const Value& type, const Arguments& arguments);

bool is_instance(const Value& value, const Value& type, int depth = 0);

/// `object.name`, or unbound if that is no attribute and so may be a method.
Value attribute_of(Heap& heap, const Value& object, std::string_view name);

std::span<const Builtin> class_builtins();

}  // namespace bouton::rules
