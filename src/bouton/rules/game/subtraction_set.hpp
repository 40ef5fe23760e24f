// Shows from its code that a rule file is a subtraction game with a finite set.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

/// The set S, if the moves from every n >= 0 lead to exactly the n - s >= 0 with s in S.
/// Large n are followed symbolically and the rest are run. It gives up if those pass `most_run`.
std::optional<std::vector<std::uint64_t>> subtraction_set(Program& program, std::uint64_t most_run);

}  // namespace bouton::rules
