// The functions and methods that are written in C++. The rest are in library/.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

class Machine;

struct Arguments {
    std::span<const Value> values;       ///< The plain ones, and then one for each name.
    std::span<const std::string> names;  ///< Of the keyword arguments.

    std::size_t size() const { return values.size() - names.size(); }
    const Value& operator[](std::size_t index) const { return values[index]; }
    /// The argument at `index` or of that name, or null.
    const Value* find(std::string_view name, std::size_t index = ~std::size_t{0}) const;
    /// find(), but null for None too.
    const Value* given(std::string_view name, std::size_t index = ~std::size_t{0}) const;
};

struct Builtin {
    static constexpr std::size_t many = ~std::size_t{0};

    /// "module.name" outside the builtins, and "type__name" for a method. One that starts with an
    /// underscore is for the library.
    std::string_view name;
    std::size_t least;  ///< Plain arguments. A method's object counts.
    std::size_t most;
    Value (*run)(Machine&, const Arguments&);
    std::string_view keywords{};  ///< Each with a space on both sides; or "*" for any.
    Type makes = Type::unbound;   ///< If it is a type.
};

/// Of this file, reals.hpp, errors.hpp and classes.hpp.
std::span<const Builtin* const> all_builtins();
std::span<const Builtin> builtin_methods();

/// The builtin function of that name, in any module, or WIN, LOSS or DRAW.
Value builtin_named(std::string_view name);

/// Adds to a dict the entries of a dict, or the pairs of an iterable.
void update_dict(Machine& machine, const Value& dict, const Value& source);

/// list.sort(key=, reverse=), which is stable and asks only whether one item is less than another.
void sort_list(Machine& machine, const Value& list, const Arguments& arguments);

}  // namespace bouton::rules
