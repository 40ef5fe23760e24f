// Whether a rule file is compiled to native code. An answer never depends on it.
#pragma once

#include <cstdint>

namespace bouton {

enum class Native : std::uint8_t {
    automatic,  ///< In the background, once the search has proved long.
    never,
    at_once,  ///< Before the search starts.
};

}  // namespace bouton
