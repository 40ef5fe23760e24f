// Reads and evaluates the expressions of the calculator. Whatever Notation writes as text, it reads
// as the same value.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bouton/values/calculator/term.hpp"

namespace bouton::calculator {

struct Scope {
    Forms& forms;
    std::map<std::string, Term, std::less<>> variables;
    /// The value of a game at a position, given as the words of a command. Empty if there is no
    /// such game. It may throw InputError.
    std::function<std::optional<Form>(const std::string& game,
                                      const std::vector<std::string>& words)>
        position;
    std::vector<std::string> games;  ///< The names that it knows.
    /// Sentences on how a `*` or a `^` was read, where it could be taken for the other thing. They
    /// gather here until the caller takes them.
    std::vector<std::string> readings;
};

/// One line: expressions and assignments, with ';' between. The result is the last, unless the line
/// is empty or ends in ';'. Throws Fault.
std::optional<Term> evaluate(std::string_view line, Scope& scope);

}  // namespace bouton::calculator
