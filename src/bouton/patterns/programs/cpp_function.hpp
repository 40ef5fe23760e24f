// A formula as a C++17 function that can be pasted into a contest solution.
#pragma once

#include <span>
#include <string>

#include "bouton/base/error.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::programs {

/// The formula uses something that cannot be written in the language asked for.
class Unwritable : public InputError {
public:
    using InputError::InputError;
};

/// A variable of a formula, and the kind of its values.
struct Input {
    std::string name;
    int depth = 0;         ///< How many lists lie around its numbers or strings.
    bool is_text = false;  ///< It holds strings.
    bool is_beyond_ascii = false;

    /// Learns the kind from one more example. An empty list shows only part of it.
    void allow(const Literal& example);
};

/// The function takes those of the inputs that the formula uses, in their order. Wherever the
/// formula has a value, for any 64-bit numbers in lists of fewer than 2^31, the function has the
/// same. Throws Unwritable.
std::string cpp_function(const std::string& name, const std::string& formula, bool is_truth,
                         std::span<const Input> inputs);

}  // namespace bouton::programs
