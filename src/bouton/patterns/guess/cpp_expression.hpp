// Translates the expression of a guessed formula into C++, and bounds every number on the way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bouton/patterns/guess/cpp_bounds.hpp"

namespace bouton::guessing {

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

}  // namespace bouton::guessing
