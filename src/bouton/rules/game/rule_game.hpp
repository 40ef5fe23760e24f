// A rule file as a Family of games.
#pragma once

#include <memory>

#include "bouton/base/budget.hpp"
#include "bouton/game/game.hpp"
#include "bouton/game/native.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

struct RuleOptions {
    bool misere = false;
    Native native = Native::automatic;
    Machine::Printer printer;              ///< Gets what print() writes, and warnings.
    std::shared_ptr<const RuleCode> code;  ///< If the rules are held in memory.
};

/// Loads the file. Throws InputError.
std::unique_ptr<Family> rule_family(Source source, const RuleOptions& options, Budget& budget);

}  // namespace bouton::rules
