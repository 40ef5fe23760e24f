// Tells from the code what kind of value each argument of a function is meant to be, so that the
// word 1011 can be read as a number, a string or a tuple.
//
// It follows each argument, its items and their items through variables and helper functions, and
// notes what they meet: a string that they are compared with, a number that is taken from them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

class Program;

struct FieldUse {
    enum class Kind : std::uint8_t {
        plain,       ///< A number, or else nothing tells.
        sequence,    ///< A tuple or a string, and nothing tells which.
        entries,     ///< A tuple, of numbers as far as can be told.
        numeral,     ///< A string that is not looked into, and so may stand for a number.
        text,        ///< Any other string.
        characters,  ///< A string, though a tuple of strings would do.
        letters,     ///< A tuple of strings that are not looked into.
        rows,        ///< A tuple of strings that are.
    };

    Kind kind = Kind::plain;
    /// Whether the code compares it, or an item of it, with a string that holds a bracket.
    bool has_brackets = false;

    /// Of the last three kinds: numbers would do too, as far as can be told. `a[i] == "#"` leaves
    /// that open, and `a[i] == "1"` does not.
    bool may_hold_numbers = false;

    /// Whether a bare word is a string.
    bool is_text() const { return kind >= Kind::numeral && kind <= Kind::characters; }
    /// Whether bare numbers are its entries.
    bool takes_numbers() const {
        return kind == Kind::sequence || kind == Kind::entries || may_hold_numbers;
    }
};

/// One for each parameter of start(), or with `of_fields` for each field. Requires a program that
/// has run.
std::vector<FieldUse> field_uses(Program& program, bool of_fields);

}  // namespace bouton::rules
