// Python's operations in C++, for the functions that cpp_function() writes.
#pragma once

#include <span>
#include <string_view>

namespace bouton::guessing {

struct CppHelper {
    std::string_view name;
    std::string_view code;
};

/// Each uses only earlier ones.
std::span<const CppHelper> cpp_helpers();

}  // namespace bouton::guessing
