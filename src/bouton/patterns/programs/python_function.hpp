// A formula as a Python function, which CPython 3.9 and the machine of rule files both run.
#pragma once

#include <string>

#include "bouton/patterns/programs/plan.hpp"

namespace bouton::programs {

/// The `def`, under a comment with the formula.
std::string python_function(const std::string& name, const Plan& plan);

/// The code, after those imports and definitions that it needs.
std::string with_python_helpers(const std::string& code);

}  // namespace bouton::programs
