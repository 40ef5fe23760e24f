// Twins, in the rule language, of the builtins and methods that the machine has in C++. Native code
// inlines them. A builtin's twin is called name__, and a method's has the method's own name.
//
// Where the original would fault, a twin may do anything that faults: bytecode then reports it.
#pragma once

#include <string_view>

namespace bouton::rules {

std::string_view twins_source();

}  // namespace bouton::rules
