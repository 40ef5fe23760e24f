// A search for bytes among others, in linear time.
#pragma once

#include <cstring>
#include <functional>
#include <string_view>

namespace bouton {

/// Where the first copy starts, or null.
inline const char* find_bytes(std::string_view all, std::string_view needle) {
#ifdef _WIN32
    const auto found =
        std::boyer_moore_searcher(needle.begin(), needle.end())(all.begin(), all.end());
    return found.first == all.end() ? nullptr : &*found.first;
#else
    return static_cast<const char*>(memmem(all.data(), all.size(), needle.data(), needle.size()));
#endif
}

}  // namespace bouton
