// A board as an SVG picture. Left's pieces are dark and Right's light, and each bears its letter.
#pragma once

#include <string>

#include "bouton/text/diagram.hpp"

namespace bouton {

std::string write_svg(const Diagram& diagram);

}  // namespace bouton
