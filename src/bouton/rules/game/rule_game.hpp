// A rule file as a Family of games.
#pragma once

#include "bouton/game/game_spec.hpp"
#include "bouton/rules/syntax/source.hpp"

namespace bouton::rules {

/// Loads the file. Throws InputError.
std::unique_ptr<Family> rule_family(Source source, const GameSpec& spec, Budget& budget);

}  // namespace bouton::rules
