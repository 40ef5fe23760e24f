#include "bouton/rules/syntax/tree.hpp"

#include <array>

namespace bouton::rules {

std::string_view spelling(Operator op) {
    constexpr std::array spellings{"+",      "-",  "*",      "//", "%", "**", "<<", ">>", "&",
                                   "|",      "^",  "==",     "!=", "<", "<=", ">",  ">=", "in",
                                   "not in", "is", "is not", "-",  "+", "~",  "not"};
    return spellings[static_cast<std::size_t>(op)];
}

}  // namespace bouton::rules
