// Recursive descent over Python's grammar. What rule files lack is refused here, by name.
#pragma once

#include "bouton/rules/syntax/source.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// The file as a function without parameters. Throws InputError. With `hidden`, every place is on
/// line 0.
Node& parse(const Source& source, Tree& tree, bool hidden = false);

}  // namespace bouton::rules
