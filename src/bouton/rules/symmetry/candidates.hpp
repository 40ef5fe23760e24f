// The symmetries that positions of some shape could have, each written as a canonical().
#pragma once

#include <span>

#include "bouton/text/literal.hpp"

namespace bouton::rules {

/// Alternatives for one reading of the positions, such as "4 rows of 5 bits". The first merges
/// most.
using Candidates = std::vector<std::string>;

/// `positions` are those of a game with these fields, and there is at least one.
/// The names of the helpers end in `suffix`.
std::vector<Candidates> candidates_for(const std::vector<std::string>& fields,
                                       std::span<const Literal> positions, std::string_view suffix);

}  // namespace bouton::rules
