// The pictures of a value, as SVG.
#pragma once

#include <string>

#include "bouton/values/short/forms.hpp"

namespace bouton {

std::string thermograph_svg(Forms& forms, Form form);

/// The tree of the canonical form, to the last level that fits in 300 nodes. Numbers are leaves.
std::string tree_svg(Forms& forms, Form form);

}  // namespace bouton
