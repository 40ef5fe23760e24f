// A formula as a C++17 function that can be pasted into a contest solution.
#pragma once

#include <span>
#include <string>

#include "bouton/patterns/programs/input.hpp"

namespace bouton::programs {

/// The function takes those of the inputs that the formula uses, in their order. Wherever the
/// formula has a value and meets no float, for any 64-bit numbers in lists of fewer than 2^31, the
/// function has the same. Throws Unwritable.
std::string cpp_function(const std::string& name, const std::string& formula, bool is_truth,
                         std::span<const Input> inputs);

}  // namespace bouton::programs
