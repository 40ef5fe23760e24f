// What is known of the values of a part of a formula, before it is run.
#pragma once

#include <cstdint>
#include <vector>

#include "bouton/patterns/programs/extent.hpp"

namespace bouton::programs {

struct Type {
    enum class Kind : std::uint8_t {
        number,
        letter,  ///< A string of length 1.
        text,
        list,    ///< Anything that holds items of one kind.
        record,  ///< A tuple whose parts are of different kinds.
        dict,    ///< From numbers to numbers.
        table,   ///< An index that a program builds for itself.
        other,   ///< Only its truth can be used.
    };
    /// What Python makes of a list or a record. A tuple never equals a list, for one thing.
    enum class Flavour : std::uint8_t { tuple, list, set, range, iterator, mixed };

    Kind kind = Kind::number;
    Extent numbers;  ///< Of a number, or of the values of a dict.
    Flavour flavour = Flavour::tuple;
    bool is_unordered = false;  ///< Its order is that of a set.
    Integer longest;
    /// One, in a list; the keys of a dict; the keys and the values of a table.
    std::vector<Type> items;
    /// Of a record, or of a list of numbers whose length is known.
    std::vector<Type> parts;

    static Type number(Extent numbers) { return {.numbers = std::move(numbers)}; }
    static Type truth() { return number({0, 1}); }
    static Type letter() { return {.kind = Kind::letter, .longest = 1}; }
    static Type text(Integer longest) {
        return {.kind = Kind::text, .longest = std::move(longest)};
    }
    static Type list(Flavour flavour, Type item, Integer longest);
    /// A list if the parts are of one kind, and otherwise a record.
    static Type row(Flavour flavour, std::vector<Type> parts);

    bool is_number() const { return kind == Kind::number; }
    bool is_truth() const { return is_number() && numbers.least >= 0 && numbers.most <= 1; }
    bool is_string() const { return kind == Kind::letter || kind == Kind::text; }
    bool is(Flavour one) const { return kind == Kind::list && flavour == one; }
    bool is_iterable() const { return is_string() || kind == Kind::list || kind == Kind::dict; }
    /// Python makes its items only when they are asked for.
    bool is_lazy() const { return is(Flavour::iterator) || is(Flavour::range); }

    /// Requires is_iterable().
    Type item() const { return is_string() ? letter() : items[0]; }
    /// Requires is_iterable(), or a record that has such a part.
    Type part(std::size_t index) const { return index < parts.size() ? parts[index] : item(); }
    /// A list of the same items in the same order. Requires is_iterable().
    Type as_list(Flavour new_flavour) const;
    /// That an integer needs for every number in it.
    std::uint64_t bits() const;
};

using Kind = Type::Kind;
using Flavour = Type::Flavour;

/// A type that holds the values of both. Its kind is `other` if there is none.
Type join(const Type& a, const Type& b);

/// Whether C++'s == and < mean what Python's do, once both are converted to their join.
bool are_comparable(const Type& a, const Type& b);

/// Whether C++ has one type for both.
bool are_alike(const Type& a, const Type& b);

}  // namespace bouton::programs
