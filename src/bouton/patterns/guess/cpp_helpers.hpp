// Python's operations in C++, for the functions that cpp_function() writes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace bouton::guessing {

struct CppHelper {
    std::string_view name;
    std::string_view code;
};

/// Each uses only earlier ones, and overflows only if its result does. The exceptions: a sum needs
/// room for its partial sums, gcd_of() for the sizes of its operands, and times_root5() needs
/// __int128.
std::span<const CppHelper> cpp_helpers();

/// Defines Int as the narrowest type that has this many bits.
std::string_view cpp_integer(std::uint64_t bits);
/// Lets a stream print an Int that is wider than long long.
std::string_view cpp_integer_printer();

}  // namespace bouton::guessing
