// The fields of a game value, for `value` and for `solve`.
#pragma once

#include <string_view>

#include "bouton/api/solve.hpp"
#include "bouton/values/calculator/term.hpp"

namespace bouton {

/// Throws calculator::Fault if the term has no such field, as a hot game has no atomic weight.
Field value_field(std::string_view name, Forms& forms, const calculator::Term& term);

}  // namespace bouton
