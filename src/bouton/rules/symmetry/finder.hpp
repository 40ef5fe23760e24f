// Looks for a symmetry of a rule file, to offer to its author. No search relies on what it finds.
//
// It plays random games, and tries each candidate c on their positions. One passes if p and c(p)
// always have the same result and, after c, the same moves. Of those it takes the one that changes
// the most positions.
#pragma once

#include "bouton/game/solver.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

/// Lines to add to the file. If nothing is found, they are a comment that says so.
std::string find_symmetry(Program& program, const State& start);

}  // namespace bouton::rules
