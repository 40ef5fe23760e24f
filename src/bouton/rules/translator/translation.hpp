// A rule file as C. *Quick* code is short, and serves for one schema of positions and one width of
// their box. *Tuned* code is for one box and one value of each constant, and has loops unrolled.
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
    bool takes_words = false;  ///< Its entries take a packed position in place of the fields.
};

Translation translate(Program& program, const Packing& packing, const Style& style);

/// Twins, in the rule language, of the builtins and methods that the machine has in C++. Native
/// code inlines them. A builtin's twin is called name__, and a method's has the method's own name.
///
/// Where the original would fault, a twin may do anything that faults: bytecode then reports it.
std::string_view twins_source();

}  // namespace bouton::rules
