// Translates the expression of a guessed formula into C++, and bounds every number on the way.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::programs {

/// Bounds on a value in a formula, from which cpp_function() learns how wide its numbers must be.
/// It holds every value that Python could give. An end beyond 2^1024 stands for no end.
struct Extent {
    Integer least;
    Integer most;

    /// All that a two's complement number of this many bits can hold.
    static Extent of_bits(std::uint64_t bits);

    /// The fewest bits for which of_bits() holds it.
    std::uint64_t bits() const;
    Integer magnitude() const { return std::max(abs(least), abs(most)); }
    bool is_endless() const;
};

Extent hull(const Extent& a, const Extent& b);

/// Requires a binary operator of arithmetic, and for a power or a left shift, a left operand that
/// is never negative or an exponent of 2.
Extent extent_of(rules::Operator op, const Extent& a, const Extent& b);

/// One of Python's operations in C++, for the functions that cpp_function() writes.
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

/// What is known of the value of an expression.
struct CppValue {
    Extent numbers;  ///< Of the number, or of all those in the list.
    int depth = 0;   ///< 0 for a number, 1 for a list or a string, and 2 for a list of lists.
    std::vector<Extent> pair;  ///< Of each half, if it is a list of pairs.
    Integer longest = INT32_MAX;
};

struct CppCode {
    std::string text;
    CppValue value;
    std::uint64_t bits = 0;  ///< That Int needs for it, and for all that it is made from.
    bool is_loose = false;   ///< As an operand, it needs brackets.
    bool is_narrow = false;  ///< Its type may be int or bool, and not Int.
};

struct CppContext {
    std::map<std::string, CppValue> variables;
    bool has_wide_text = false;  ///< Strings are std::u32string.
    bool has_long_int = false;   ///< Int is the class, and not a built-in type.
};

/// Requires an expression that a fitter proposed. The code is right if Int has its `bits`.
CppCode cpp_expression(const rules::Node& node, CppContext context);

/// The name, changed if C++ or a helper has taken it.
std::string cpp_identifier(const std::string& name);

}  // namespace bouton::programs
