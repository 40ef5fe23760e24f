// What a formula is about.
#pragma once

#include <cstdint>

namespace bouton {

enum class Target : std::uint8_t {
    win,  ///< Whether the mover wins. A draw is no win.
    grundy,
    score,
};

}  // namespace bouton
