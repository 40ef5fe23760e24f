// The functions and operators of the calculator. All throw Fault.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/values/calculator/term.hpp"

namespace bouton::calculator {

/// The form in which names are compared: lower case, without '_' and '-'.
std::string plain_name(std::string_view name);

std::vector<std::string> function_names();
bool is_function(std::string_view name);
/// G.Name(x) is Name(G, x).
Term call(Forms& forms, std::string_view name, std::span<const Term> arguments);

/// `op` is one of * / : ^ or a comparison.
Term apply(Forms& forms, std::string_view op, const Term& a, const Term& b);

}  // namespace bouton::calculator
