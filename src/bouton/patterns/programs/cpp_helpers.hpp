// What a generated C++ file needs before its own code: headers, the type Int, and Python's
// operations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bouton::programs {

bool is_cpp_helper(std::string_view name);

/// Whether C++, its headers or the helpers have taken the name.
bool is_taken_in_cpp(const std::string& name);

/// The code after all that it needs, with Int as the narrowest type that has this many bits. With
/// `prints_int`, a stream can print an Int that is wider than long long.
std::string with_cpp_helpers(const std::string& code, std::uint64_t bits, bool prints_int);

}  // namespace bouton::programs
