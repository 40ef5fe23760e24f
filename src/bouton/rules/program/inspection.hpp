// What can be told about a rule file from its tree.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// Whether any of these builtins is named below `node`.
bool mentions(const Node& node, std::initializer_list<std::string_view> builtins);

/// Whether the file might treat True and 1 differently.
bool tells_bools_from_numbers(const Node& file);

struct Slip {
    Place place;
    std::string cause;
};

/// The statements below `node` that make a move and then drop it.
std::vector<Slip> forgotten_yields(const Node& node);

class Program;

/// A rule file may seem to say something to the solver, under a name that the solver does not read.
struct Assignment {
    const Node* target;  ///< A name or a parameter.
    const Node* value;   ///< Null if it is not written beside the target.
};

/// The assignments to the names that the solver reads, and to names that are nearly those.
std::vector<Assignment> lookalikes_in(const Node& file);

/// Throws InputError for one that the file never uses and that the solver would pass over, such as
/// `misere = True` or `def results`. Requires a program that has run.
void refuse_lookalikes(Program& program, std::span<const Assignment> lookalikes);

}  // namespace bouton::rules
