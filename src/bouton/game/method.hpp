// How an answer may be found. It never changes the answer.
#pragma once

#include <cstdint>

namespace bouton {

enum class Method : std::uint8_t {
    automatic,  ///< A theorem where one applies, and search otherwise.
    search,     ///< The rules alone, with no closed form for the game at hand.
};

}  // namespace bouton
