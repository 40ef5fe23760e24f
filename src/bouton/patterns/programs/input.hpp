// What the writers of programs are told about a formula's variables, and how they refuse one.
#pragma once

#include <optional>
#include <string>

#include "bouton/base/error.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::programs {

/// The formula uses something that cannot be written as a program.
class Unwritable : public InputError {
public:
    using InputError::InputError;
};

/// A variable of a formula, and the kind of its values.
struct Input {
    std::string name;
    int depth = 0;         ///< How many tuples lie around its numbers or strings.
    bool is_text = false;  ///< It holds strings.
    bool is_beyond_ascii = false;
    bool has_entries = false;   ///< An example has shown a number or a string.
    bool has_lists = false;     ///< Some of its tuples are Python's lists.
    bool is_irregular = false;  ///< Its values are of no one such kind.
    Integer least = INT64_MIN;  ///< Of its numbers.
    Integer most = INT64_MAX;
    /// If it is set, the variable is a constant, and the rest does not matter.
    std::optional<Literal> value;

    /// Learns the kind from one more example. An empty list shows only part of it.
    void allow(const Literal& example, int level = 0);
};

}  // namespace bouton::programs
