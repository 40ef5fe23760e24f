// Finds what a rule file seems to say to the solver, under a name that the solver does not read.
#pragma once

#include <span>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

class Program;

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
