// The pictures of a value, as SVG.
#pragma once

#include <string>

#include "bouton/values/short/forms.hpp"

namespace bouton {

std::string thermograph_svg(Forms& forms, Form form);

/// As many levels of its canonical form as stay readable. Numbers are leaves.
std::string tree_svg(Forms& forms, Form form);

}  // namespace bouton
