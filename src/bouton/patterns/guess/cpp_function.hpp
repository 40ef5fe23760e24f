// Turns a guessed formula into a C++17 function that can be pasted into a contest solution.
#pragma once

#include <string>

#include "bouton/patterns/guess/guesser.hpp"

namespace bouton::guessing {

/// Requires a formula that a fitter proposed. The function takes the variables that it uses.
/// Wherever the formula has a value, for any 64-bit numbers in lists of fewer than 2^31, the
/// function has the same.
std::string cpp_function(const std::string& name, const std::string& formula,
                         const Evidence& evidence);

}  // namespace bouton::guessing
