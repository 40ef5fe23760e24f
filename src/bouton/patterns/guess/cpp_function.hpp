// Turns a guessed formula into a C++17 function that can be pasted into a contest solution.
#pragma once

#include <string>

#include "bouton/patterns/guess/guesser.hpp"

namespace bouton::guessing {

/// Requires a formula that a fitter proposed. The function takes the variables that it uses.
std::string cpp_function(const std::string& name, const std::string& formula,
                         const Evidence& evidence);

}  // namespace bouton::guessing
