// What `judge` and `check --program` share: finding a layout, and wording an answer by it.
#pragma once

#include <cstdint>
#include <string>

#include "bouton/judge/layout.hpp"
#include "bouton/solve/analysis.hpp"

namespace bouton {

/// `given` is a layout or the name of a judge format. If it is empty, the rule file `game` has to
/// define LAYOUT. Throws InputError.
Layout layout_for(const std::string& given, const std::string& game, Budget& budget);

/// The line that the judge expects for the test of that number.
std::string contest_answer(const Layout& layout, Analysis& analysis, std::uint64_t test);

}  // namespace bouton
