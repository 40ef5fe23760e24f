// A rule file as C, for one schema of positions and one width of their box.
//
// Invariant: the C holds no text of the user's. Names are numbered, and strings are constants.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/rules/positions/codec.hpp"
#include "bouton/rules/program/program.hpp"
#include "bouton/rules/translator/constants.hpp"

namespace bouton::rules {

struct Translation {
    std::string c;  ///< Empty if native code could make no move at all. A lasting reason says why.
    std::vector<Reason> reasons;
    std::unique_ptr<ConstantPool> constants;
};

Translation translate(Program& program, const Packing& packing);

/// Twins, in the rule language, of the builtins and methods that the machine has in C++. Native
/// code inlines them. A builtin's twin is called name__, and a method's has the method's own name.
///
/// Where the original would fault, a twin may do anything that faults: bytecode then reports it.
std::string_view twins_source();

}  // namespace bouton::rules
