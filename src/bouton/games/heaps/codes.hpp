// The game of an octal or hexadecimal code.
#pragma once

#include <string_view>

#include "bouton/games/built_in.hpp"

namespace bouton {

/// Throws InputError.
BuiltIn game_of_code(std::string_view code);

}  // namespace bouton
