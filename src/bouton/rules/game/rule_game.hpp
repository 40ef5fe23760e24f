// A rule file as a Game.
#pragma once

#include <memory>

#include "bouton/core/budget.hpp"
#include "bouton/core/game.hpp"
#include "bouton/core/native.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

/// Loads and runs the file. Throws InputError.
std::unique_ptr<Game> open_rule_game(Source source, const ProgramSetup& setup, Native native,
                                     Budget& budget);

}  // namespace bouton::rules
